# Gives one of the project's own targets its language level, warnings and sanitizers.
function(gridwright_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
                                           -Wnon-virtual-dtor -Wold-style-cast)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports an impossible overlap for "text" + std::string when optimising (its bug 105329).
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(GRIDWRIGHT_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(GRIDWRIGHT_SANITIZERS)
    target_compile_options(${target} PUBLIC -fsanitize=${GRIDWRIGHT_SANITIZERS} -fno-sanitize-recover=all
                                            -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${GRIDWRIGHT_SANITIZERS})
  endif()
endfunction()

# Lists the .cpp files below the given folders, so that a new file needs no line in CMake.
function(gridwright_sources variable)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${patterns})
  list(FILTER found EXCLUDE REGEX "/main\\.cpp$")
  set(${variable} ${found} PARENT_SCOPE)
endfunction()
