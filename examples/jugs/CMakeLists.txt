add_executable(jugs main.cpp)
gridwright_configure(jugs)
target_link_libraries(jugs PRIVATE gridwright::runtime)
