# Lays the package out in npm/, all but its types, which scripts/pack-npm adds.
set(package ${CMAKE_BINARY_DIR}/npm)
set(wasm ${CMAKE_BINARY_DIR}/gridwright-data/web/gridwright.wasm)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.ts example/*)
add_custom_command(OUTPUT ${package}/dist/index.js DEPENDS ${sources} ${wasm} package.json README.md VERBATIM
  COMMENT "Bundling the JavaScript package" WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMAND ${GRIDWRIGHT_ESBUILD} src/index.ts --bundle --format=esm --target=es2022 --log-level=warning
          --outdir=${package}/dist
  COMMAND ${CMAKE_COMMAND} -E copy ${wasm} ${package}/dist
  COMMAND ${CMAKE_COMMAND} -E copy package.json README.md ${PROJECT_SOURCE_DIR}/LICENSE ${package}
  COMMAND ${CMAKE_COMMAND} -E copy_directory example ${package}/example)
add_custom_target(gridwright_npm ALL DEPENDS ${package}/dist/index.js)
add_dependencies(gridwright_npm gridwright_web)

if(GRIDWRIGHT_TESTS AND GRIDWRIGHT_CLI AND NOT GRIDWRIGHT_SANITIZERS)
  add_test(NAME javascript COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/tests/package.test.js)
  set_tests_properties(javascript PROPERTIES LABELS bindings TIMEOUT 300 ENVIRONMENT GRIDWRIGHT_BUILD=${CMAKE_BINARY_DIR})
endif()
