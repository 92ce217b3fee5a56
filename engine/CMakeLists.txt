gridwright_sources(sources base ecs mechanisms rules level formats play render pieces platform pictures interchange solver
                   analysis generate debug publish)
add_library(gridwright_engine STATIC ${sources})
add_library(gridwright::engine ALIAS gridwright_engine)
gridwright_configure(gridwright_engine)
target_include_directories(gridwright_engine PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(gridwright_engine PRIVATE fmt::fmt GIF::GIF $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
                                                PkgConfig::gridwright_stb Threads::Threads)
target_link_libraries(gridwright_engine PRIVATE pugixml::pugixml ZLIB::ZLIB PkgConfig::gridwright_zstd)

# So that it links into a shared library, such as the Python package's, with calls as direct as in a program.
set_target_properties(gridwright_engine PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                                   VISIBILITY_INLINES_HIDDEN ON)
target_compile_options(gridwright_engine PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
