# Gives one of the project's own targets its language level, warnings and sanitizers.
function(gridwright_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GRIDWRIGHT_UNITY} UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
  # Fusing a multiplication with an addition, as compilers do on ARM, would change drawn pixels from build to build.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
                                           -Wnon-virtual-dtor -Wold-style-cast)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports an impossible overlap for "text" + std::string when optimising (its bug 105329).
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND GRIDWRIGHT_UNITY)
    # In a batch, GCC takes each source for a header, where an unnamed namespace would be a mistake.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  endif()
  if(GRIDWRIGHT_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(GRIDWRIGHT_SANITIZERS)
    target_compile_options(${target} PUBLIC -fsanitize=${GRIDWRIGHT_SANITIZERS} -fno-sanitize-recover=all
                                            -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${GRIDWRIGHT_SANITIZERS})
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
  endif()
  if(GRIDWRIGHT_FUZZ_BRIEFLY AND NOT target STREQUAL "gridwright_runtime")
    # Under the sanitizers, optimising the tools takes far longer than it saves a short run.
    target_compile_options(${target} PRIVATE -O0)
  endif()
  if(GRIDWRIGHT_FUZZ AND target MATCHES "^gridwright_(runtime|c|engine|cli|editor_model)$")
    # Not -fsanitize=fuzzer-no-link, with which Clang 14 at -O1 miscompiles a chain of comparisons.
    target_compile_options(${target} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp,indirect-calls)
  endif()
endfunction()

# Puts each file in a batch of about a dozen from its folder. Going by the name's hash, a new file disturbs one batch.
function(gridwright_batch)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET source FILENAME name)
    file(GLOB neighbours "${folder}/*.cpp")
    list(LENGTH neighbours count)
    string(MD5 hash ${name})
    string(SUBSTRING ${hash} 0 4 hash)
    math(EXPR number "0x${hash} % ((${count} + 13) / 14)")
    cmake_path(GET folder FILENAME batch)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch}_${number})
  endforeach()
endfunction()

# Lists the .cpp files below the given folders, so that a new file needs no line in CMake. Of the folders
# posix and windows, only this system's counts.
function(gridwright_sources variable)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${patterns})
  list(FILTER found EXCLUDE REGEX "/main\\.cpp$")
  if(WIN32)
    list(FILTER found EXCLUDE REGEX "/platform/(posix|windows/start)/")
  else()
    list(FILTER found EXCLUDE REGEX "/platform/windows/")
  endif()
  gridwright_batch(${found})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()
