# Copy this folder anywhere. It needs an installed Gridwright, and no other library.
cmake_minimum_required(VERSION 3.25)
project(c_game LANGUAGES C)

find_package(gridwright 0.2 REQUIRED COMPONENTS c)
add_executable(c_game main.c)
target_link_libraries(c_game PRIVATE gridwright::c)
