# Copy this folder anywhere. It uses an installed Gridwright, or with -DGRIDWRIGHT_GIT=URL builds the engine itself.
cmake_minimum_required(VERSION 3.25)
project(tiny_game LANGUAGES CXX)

set(GRIDWRIGHT_GIT "" CACHE STRING "The URL of a Gridwright repository to fetch, in place of an installed package")
set(GRIDWRIGHT_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(GRIDWRIGHT_GIT)
  include(FetchContent)
  FetchContent_Declare(gridwright GIT_REPOSITORY ${GRIDWRIGHT_GIT} GIT_TAG ${GRIDWRIGHT_GIT_TAG})
  FetchContent_MakeAvailable(gridwright)
elseif(NOT TARGET gridwright::engine)
  find_package(gridwright 0.1 REQUIRED)
endif()

add_executable(tiny_game main.cpp screen.cpp)
target_link_libraries(tiny_game PRIVATE gridwright::engine)
