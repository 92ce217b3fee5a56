gridwright_sources(sources common)
add_library(gridwright_common STATIC ${sources})
gridwright_configure(gridwright_common)
target_link_libraries(gridwright_common PUBLIC gridwright::engine fmt::fmt Threads::Threads)
set_source_files_properties(common/data_folder.cpp PROPERTIES COMPILE_DEFINITIONS
  "GRIDWRIGHT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";GRIDWRIGHT_VERSION=\"${PROJECT_VERSION}\"")

if(GRIDWRIGHT_CLI)
  gridwright_sources(sources cli)
  add_library(gridwright_cli STATIC ${sources})
  gridwright_configure(gridwright_cli)
  target_link_libraries(gridwright_cli PUBLIC gridwright_common PRIVATE CLI11::CLI11)

  add_executable(gridwright cli/main.cpp)
  gridwright_configure(gridwright)
  target_link_libraries(gridwright PRIVATE gridwright_cli)
endif()
