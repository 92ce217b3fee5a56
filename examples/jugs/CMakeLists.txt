# Copy this folder anywhere. It needs an installed Gridwright, and no other library.
cmake_minimum_required(VERSION 3.25)
project(jugs LANGUAGES CXX)

if(NOT TARGET gridwright::runtime)
  find_package(gridwright REQUIRED COMPONENTS runtime)
endif()
add_executable(jugs main.cpp)
target_link_libraries(jugs PRIVATE gridwright::runtime)
