add_test(NAME bindings.declarations COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/declarations.sh)
set_tests_properties(bindings.declarations PROPERTIES LABELS bindings)

# Other languages cannot load a library that needs a sanitizer's runtime.
if(GRIDWRIGHT_CLI AND TARGET gridwright_shared AND NOT GRIDWRIGHT_SANITIZERS AND NOT CMAKE_CROSSCOMPILING)
  foreach(language csharp lua love python)
    add_test(NAME bindings.${language} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${PROJECT_BINARY_DIR} ${language})
    set_tests_properties(bindings.${language} PROPERTIES LABELS bindings TIMEOUT 300 SKIP_RETURN_CODE 77)
  endforeach()
endif()
