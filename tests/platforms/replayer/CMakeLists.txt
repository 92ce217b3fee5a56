add_executable(replayer main.cpp)
gridwright_configure(replayer)
target_link_libraries(replayer PRIVATE gridwright::c)
set_target_properties(replayer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
