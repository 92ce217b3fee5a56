# What the Python package loads: all of gridwright.h, and what training needs beyond it.
gridwright_sources(sources native)
add_library(gridwright_env MODULE ${sources})
gridwright_configure(gridwright_env)
target_link_libraries(gridwright_env PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,gridwright_c> gridwright::engine fmt::fmt)
set_target_properties(gridwright_env PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
                                                LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(GRIDWRIGHT_INSTALL)
  install(TARGETS gridwright_env LIBRARY DESTINATION lib/gridwright/python/gridwright)
  install(DIRECTORY gridwright DESTINATION lib/gridwright/python FILES_MATCHING PATTERN "*.py" PATTERN "py.typed"
          PATTERN "__pycache__" EXCLUDE)
  install(DIRECTORY example DESTINATION lib/gridwright/python FILES_MATCHING PATTERN "*.py")
endif()

# Python cannot load a library that needs a sanitizer's runtime.
if(GRIDWRIGHT_TESTS AND GRIDWRIGHT_CLI AND NOT GRIDWRIGHT_SANITIZERS)
  add_test(NAME python COMMAND ${PROJECT_SOURCE_DIR}/scripts/with-python python3 -m unittest discover
                               -s ${CMAKE_CURRENT_SOURCE_DIR}/tests)
  set_tests_properties(python PROPERTIES LABELS python TIMEOUT 300 SKIP_RETURN_CODE 77
                       ENVIRONMENT "GRIDWRIGHT_LIBRARY=$<TARGET_FILE:gridwright_env>")
endif()
