# Makes gridwright-data/web: the runtime as WebAssembly, and the page that `export --web` fills in.
# CMake has one compiler for a build, so these are plain commands.
set(GRIDWRIGHT_PREBUILT_WASM "" CACHE FILEPATH "A gridwright.wasm from another build of the same source, to save compiling it")
find_program(GRIDWRIGHT_WASM_CLANG clang++-19)
find_program(GRIDWRIGHT_ESBUILD esbuild)
if(NOT GRIDWRIGHT_WASM_CLANG OR NOT GRIDWRIGHT_ESBUILD)
  message(WARNING "There will be no `export --web`: it needs clang++-19 and esbuild, which scripts/setup installs.")
  return()
endif()
set(web ${CMAKE_BINARY_DIR}/gridwright-data/web)
file(MAKE_DIRECTORY ${web})

if(GRIDWRIGHT_PREBUILT_WASM)
  add_custom_command(OUTPUT ${web}/gridwright.wasm DEPENDS ${GRIDWRIGHT_PREBUILT_WASM} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E copy ${GRIDWRIGHT_PREBUILT_WASM} ${web}/gridwright.wasm)
else()
  include(wasm.cmake)
endif()

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS *.ts *.css ${PROJECT_SOURCE_DIR}/bindings/javascript/src/*.ts)
add_custom_command(OUTPUT ${web}/player.js ${web}/player.css ${web}/page.html DEPENDS ${page_sources} page.html VERBATIM
  COMMENT "Bundling the web player" WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMAND ${GRIDWRIGHT_ESBUILD} player=main.ts player=player.css --bundle --minify --target=es2020 --log-level=warning
          --outdir=${web}
  COMMAND ${CMAKE_COMMAND} -E copy page.html ${web})

add_custom_target(gridwright_web ALL DEPENDS ${web}/gridwright.wasm ${web}/player.js)
foreach(program gridwright gridwright-editor)
  if(TARGET ${program})
    add_dependencies(${program} gridwright_web)
  endif()
endforeach()
if(GRIDWRIGHT_INSTALL)
  install(DIRECTORY ${web} DESTINATION ${CMAKE_INSTALL_DATADIR}/gridwright)
endif()
add_subdirectory(${PROJECT_SOURCE_DIR}/bindings/javascript npm)
