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

# The editor's documents, tools and commands need no window, and are built and tested without one.
if(GRIDWRIGHT_EDITOR)
  gridwright_sources(sources editor/model editor/tools editor/workspace editor/solving editor/commands)
  add_library(gridwright_editor_model STATIC ${sources})
  gridwright_configure(gridwright_editor_model)
  target_link_libraries(gridwright_editor_model PUBLIC gridwright_common)

  gridwright_sources(sources editor/platform editor/ui editor/canvas editor/panels editor/dialogs editor/shell)
  add_library(gridwright_editor STATIC ${sources})
  gridwright_configure(gridwright_editor)
  target_link_libraries(gridwright_editor PUBLIC gridwright_editor_model PkgConfig::imgui SDL2::SDL2 OpenGL::GL
                                          PRIVATE CLI11::CLI11)

  add_executable(gridwright-editor editor/main.cpp)
  gridwright_configure(gridwright-editor)
  target_link_libraries(gridwright-editor PRIVATE gridwright_editor)
endif()
