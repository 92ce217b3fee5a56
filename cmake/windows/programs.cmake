# What the programs and the library need beyond their sources, when MinGW builds them.
set(start ${PROJECT_SOURCE_DIR}/engine/platform/windows/start)
if(TARGET gridwright_shared)
  target_sources(gridwright_shared PRIVATE ${start}/thread_locals.cpp)
endif()

foreach(program gridwright gridwright-editor)
  if(NOT TARGET ${program})
    continue()
  endif()
  enable_language(RC)
  execute_process(COMMAND icotool --create --output icon.ico ${PROJECT_SOURCE_DIR}/assets/icon.png
                  WORKING_DIRECTORY ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/program.rc.in ${program}.rc @ONLY)
  target_sources(${program} PRIVATE ${start}/console.cpp ${start}/thread_locals.cpp ${PROJECT_BINARY_DIR}/${program}.rc)
  # As much stack for each thread as on Linux, which the limits on nesting reckon with.
  target_link_options(${program} PRIVATE LINKER:--stack,8388608)
endforeach()

if(TARGET gridwright-editor)
  set_target_properties(gridwright-editor PROPERTIES WIN32_EXECUTABLE ON)
  target_compile_definitions(gridwright_editor PUBLIC SDL_MAIN_HANDLED)
endif()
