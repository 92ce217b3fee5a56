# Copy this folder anywhere. It needs an installed Gridwright, and no other library.
cmake_minimum_required(VERSION 3.25)
project(runtime_game LANGUAGES CXX)

if(NOT TARGET gridwright::runtime)
  find_package(gridwright REQUIRED COMPONENTS runtime)
endif()

# Turns each file of an exported pack into a line of C++. A game would use its own assets in place of this.
set(PACK ${CMAKE_CURRENT_SOURCE_DIR}/pack CACHE PATH "A folder that gridwright export wrote")
file(GLOB names CONFIGURE_DEPENDS RELATIVE ${PACK} ${PACK}/*.json)
set(entries "")
foreach(name IN LISTS names)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PACK}/${name})
  file(READ ${PACK}/${name} hex HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" bytes "${hex}")
  string(APPEND entries "{\"${name}\", \"${bytes}\"},\n")
endforeach()
file(CONFIGURE OUTPUT pack_files.inc CONTENT "@entries@" @ONLY)

add_executable(runtime_game main.cpp)
target_include_directories(runtime_game PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(runtime_game PRIVATE gridwright::runtime)
