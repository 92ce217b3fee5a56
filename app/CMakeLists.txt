gridwright_sources(sources common)
add_library(gridwright_common STATIC ${sources})
gridwright_configure(gridwright_common)
target_link_libraries(gridwright_common PUBLIC gridwright::engine fmt::fmt Threads::Threads)

# The programs know no absolute path. Installed, they find their data from where they are; here, through these links.
file(RELATIVE_PATH data_from_programs ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/gridwright)
set_source_files_properties(common/data_folder.cpp PROPERTIES COMPILE_DEFINITIONS
  "GRIDWRIGHT_DATA_FROM_PROGRAMS=\"${data_from_programs}\";GRIDWRIGHT_VERSION=\"${PROJECT_VERSION}\"")
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/gridwright-data)
file(REAL_PATH ${CMAKE_BINARY_DIR}/gridwright-data links)
foreach(folder assets levels)
  file(REAL_PATH ${PROJECT_SOURCE_DIR}/${folder} original)
  file(RELATIVE_PATH original ${links} ${original})
  file(CREATE_LINK ${original} ${links}/${folder} SYMBOLIC)
endforeach()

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
  gridwright_sources(sources editor/model editor/tools editor/jobs editor/workspace editor/solving editor/core
                             editor/commands)
  add_library(gridwright_editor_model STATIC ${sources})
  gridwright_configure(gridwright_editor_model)
  target_link_libraries(gridwright_editor_model PUBLIC gridwright_common)

  gridwright_sources(sources editor/platform editor/ui editor/canvas editor/panels editor/dialogs editor/pieces
                     editor/project editor/rules editor/shell)
  add_library(gridwright_editor STATIC ${sources})
  gridwright_configure(gridwright_editor)
  target_link_libraries(gridwright_editor PUBLIC gridwright_editor_model imgui::imgui SDL2::SDL2 OpenGL::GL
                                          PRIVATE CLI11::CLI11 PkgConfig::gridwright_fonts)

  add_executable(gridwright-editor editor/main.cpp)
  gridwright_configure(gridwright-editor)
  target_link_libraries(gridwright-editor PRIVATE gridwright_editor)
endif()
