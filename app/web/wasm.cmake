# Compiles the sources of the runtime and its C interface to ${web}/gridwright.wasm, in the same batches.

# The libraries' headers are linked here, since the folder that they are in also has the system's C library.
set(headers ${CMAKE_CURRENT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(header fmt/core.h nlohmann/json.hpp stb/stb_image.h)
  cmake_path(GET header PARENT_PATH library)
  find_path(GRIDWRIGHT_${library}_HEADERS ${header} REQUIRED)
  file(CREATE_LINK ${GRIDWRIGHT_${library}_HEADERS}/${library} ${headers}/${library} SYMBOLIC)
endforeach()

set(clang ${GRIDWRIGHT_WASM_CLANG} --target=wasm32-wasi -fno-exceptions -mbulk-memory -mnontrapping-fptoint)
set(flags -std=c++20 -DNDEBUG -fvisibility=hidden -ffp-contract=off -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=
          -I${PROJECT_SOURCE_DIR} -isystem ${headers} -isystem ${headers}/stb
          -Wall -Wextra -Wconversion $<$<BOOL:${GRIDWRIGHT_WARNINGS_AS_ERRORS}>:-Werror>)

set(batches support)
set(batch_support "#include \"app/web/wasm_support.cpp\"\n")
foreach(target gridwright_runtime gridwright_c)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_source_file_property(batch ${source} TARGET_DIRECTORY ${target} UNITY_GROUP)
    if(NOT batch)
      cmake_path(GET source STEM batch)
    endif()
    list(APPEND batches ${batch})
    file(RELATIVE_PATH source ${PROJECT_SOURCE_DIR} ${source})
    string(APPEND batch_${batch} "#include \"${source}\"\n")
  endforeach()
endforeach()
list(REMOVE_DUPLICATES batches)

set(objects "")
foreach(batch IN LISTS batches)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${batch})
  # Every page carries this, so only what each step runs is built for speed. That is linked first, as the linker keeps
  # the first copy of an inline function.
  if(batch MATCHES "^(ecs|rules|play)_")
    set(optimisation -O2)
    list(PREPEND objects ${stem}.o)
  else()
    set(optimisation -Os)
    if(batch MATCHES "^(base|fmt|formats|level|render)(_|$)")
      set(optimisation -Oz)
    endif()
    list(APPEND objects ${stem}.o)
  endif()
  file(CONFIGURE OUTPUT ${stem}.cpp CONTENT "${batch_${batch}}")
  add_custom_command(OUTPUT ${stem}.o DEPENDS ${stem}.cpp DEPFILE ${stem}.d VERBATIM COMMAND_EXPAND_LISTS
    COMMENT "Compiling ${batch} to WebAssembly"
    COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${clang} ${flags} ${optimisation} -MD -MF ${stem}.d -c ${stem}.cpp -o ${stem}.o)
endforeach()

set(interface ${PROJECT_SOURCE_DIR}/engine/c/gridwright.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${interface})
file(READ ${interface} declarations)
string(REGEX MATCHALL "gridwright_[a-z_]+\\(" exports "${declarations}")
list(TRANSFORM exports REPLACE "(.+)\\(" "-Wl,--export=\\1")

# With the stack first, overflowing it traps, where it would write over the data.
add_custom_command(OUTPUT ${web}/gridwright.wasm DEPENDS ${objects} VERBATIM COMMENT "Linking gridwright.wasm"
  COMMAND ${clang} -mexec-model=reactor ${objects} -o ${web}/gridwright.wasm
          ${exports} -Wl,--export=malloc,--export=free,--strip-all,--stack-first
          -Wl,-z,stack-size=4194304,--max-memory=2147483648)
