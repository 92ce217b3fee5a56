# The runtime behind its C interface: gridwright_c to link into another library, and libgridwright, which is gridwright::c.
find_path(GRIDWRIGHT_STB_IMAGE stb_image.h HINTS ${gridwright_stb_INCLUDE_DIRS} PATH_SUFFIXES stb)
if(NOT GRIDWRIGHT_STB_IMAGE)
  message(STATUS "There is no gridwright::c, as it needs stb_image.h (libstb-dev).")
  return()
endif()

gridwright_sources(sources c)
add_library(gridwright_c STATIC ${sources})
gridwright_configure(gridwright_c)
set_target_properties(gridwright_c PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                              VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(gridwright_c SYSTEM PRIVATE ${GRIDWRIGHT_STB_IMAGE}
                           $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(gridwright_c PUBLIC gridwright::runtime)

# CMake wants a source, and all the code is in the archive.
file(CONFIGURE OUTPUT shared.cpp CONTENT "#include \"gridwright.h\"\n")
add_library(gridwright_shared SHARED ${CMAKE_CURRENT_BINARY_DIR}/shared.cpp)
add_library(gridwright::c ALIAS gridwright_shared)
target_include_directories(gridwright_shared PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_LIST_DIR}>)
target_link_libraries(gridwright_shared PRIVATE $<BUILD_INTERFACE:$<LINK_LIBRARY:WHOLE_ARCHIVE,gridwright_c>>)
# Nothing is ever taken from the interface, so the SONAME stays.
set_target_properties(gridwright_shared PROPERTIES OUTPUT_NAME gridwright EXPORT_NAME c SOVERSION 1
                                                   LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WIN32)
  target_compile_definitions(gridwright_c PRIVATE "GRIDWRIGHT_API=__declspec(dllexport)")
  set_target_properties(gridwright_shared PROPERTIES PREFIX "")
  target_link_options(gridwright_shared PRIVATE $<$<BOOL:${MINGW}>:-static>)
elseif(NOT APPLE)
  # The standard library's templates are visible whatever the preset.
  target_link_options(gridwright_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
endif()
if(NOT PROJECT_IS_TOP_LEVEL AND NOT GRIDWRIGHT_INSTALL)
  set_target_properties(gridwright_c gridwright_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
