# The game page, played in Chromium. Status 77 says that a tool is missing.
add_test(NAME Web.Page COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${PROJECT_BINARY_DIR})
set_tests_properties(Web.Page PROPERTIES LABELS web TIMEOUT 600 SKIP_RETURN_CODE 77)
