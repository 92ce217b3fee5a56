include(GoogleTest)

gridwright_sources(sources support)
add_library(gridwright_test_support STATIC ${sources})
gridwright_configure(gridwright_test_support)
target_link_libraries(gridwright_test_support PUBLIC gridwright_common GTest::gmock)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "GRIDWRIGHT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";GRIDWRIGHT_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

# One test program for each folder, with the folder's name as its ctest label.
function(gridwright_test_folder folder)
  gridwright_sources(sources ${folder})
  add_executable(${folder}_tests ${sources})
  gridwright_configure(${folder}_tests)
  # Tests spend their time in the libraries, and compile in half the time unoptimised.
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_link_libraries(${folder}_tests PRIVATE gridwright_test_support GTest::gmock_main ${ARGN})
  set_target_properties(${folder}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${folder} TIMEOUT 300)
endfunction()

gridwright_test_folder(conformance)
gridwright_test_folder(engine)
if(GRIDWRIGHT_CLI)
  gridwright_test_folder(cli)
  add_dependencies(cli_tests gridwright)
  gridwright_test_folder(debug gridwright_cli GIF::GIF)
endif()
