# A project of someone else's, which links the installed library.
cmake_minimum_required(VERSION 3.22)
project(outside C)
find_package(shark 0.1 REQUIRED)
add_executable(outside main.c)
target_link_libraries(outside PRIVATE shark::shark)
