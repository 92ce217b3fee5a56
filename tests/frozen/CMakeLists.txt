# The C++ programs, which frozen_tests runs.
function(gridwright_frozen_program name source)
  add_executable(${name} ${source})
  gridwright_configure(${name})
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE gridwright::engine)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(frozen_tests ${name})
endfunction()
gridwright_frozen_program(frozen_program_0_1 0.1/program/main.cpp)
gridwright_frozen_program(frozen_program_0_2 0.2/programs/main.cpp)

# Other languages cannot load a library that needs a sanitizer's runtime.
if(TARGET gridwright_shared AND NOT GRIDWRIGHT_SANITIZERS AND NOT CMAKE_CROSSCOMPILING)
  set(languages c csharp lua python)
  if(TARGET gridwright_npm)
    list(APPEND languages javascript)
  endif()
  foreach(language IN LISTS languages)
    add_test(NAME Release02.Program.${language}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_program.sh ${PROJECT_BINARY_DIR} 0.2 ${language})
    set_tests_properties(Release02.Program.${language} PROPERTIES LABELS frozen TIMEOUT 300 SKIP_RETURN_CODE 77)
  endforeach()
endif()
