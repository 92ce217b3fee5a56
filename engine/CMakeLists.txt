function(gridwright_library name)
  add_library(gridwright_${name} STATIC ${ARGN})
  add_library(gridwright::${name} ALIAS gridwright_${name})
  gridwright_configure(gridwright_${name})
  # So that it links into a shared library, such as the Python package's, with calls as direct as in a program.
  set_target_properties(gridwright_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
                                                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(gridwright_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()

# What a shipped game links. It uses only the headers of its two dependencies, and so needs no library.
gridwright_sources(sources base ecs mechanisms rules language level formats play render pieces)
gridwright_library(runtime ${sources} ${PROJECT_SOURCE_DIR}/third_party/fmt.cpp)
target_include_directories(gridwright_runtime PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_include_directories(gridwright_runtime SYSTEM PRIVATE $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(gridwright_runtime PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

include(c/library.cmake)

if(gridwright_missing)
  return()
endif()

# The runtime with the tools. A game that builds Gridwright compiles them only if it links them.
gridwright_sources(sources platform pictures interchange solver analysis generate debug publish playtest)
gridwright_library(engine ${sources})
target_link_libraries(gridwright_engine PUBLIC gridwright::runtime PRIVATE fmt::fmt GIF::GIF pugixml::pugixml
                      PkgConfig::gridwright_stb PkgConfig::gridwright_zstd Threads::Threads ZLIB::ZLIB)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT GRIDWRIGHT_INSTALL)
  set_target_properties(gridwright_engine PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
