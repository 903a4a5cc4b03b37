# A project of someone else's, which links the installed library.
cmake_minimum_required(VERSION 3.22)
project(outside C)
find_package(shark 0.1 REQUIRED)
add_executable(outside main.c)
target_link_libraries(outside PRIVATE shark::shark)

# It also has a core of its own, which ctest replays the corpus on and fuzzes.
enable_testing()
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/no-boards-yet")
shark_add_fuzz_tests(own-core SOURCES ../faults/heap.c CFLAGS -DFAULT=NONE "-DNOTE=it's text"
  CORPUS "${PROJECT_BINARY_DIR}/no-boards-yet" TIME 0.1)

# The same from a target, with boards of the project's own.
set(FAULT NONE CACHE STRING "The fault to plant")
add_library(fast-core STATIC ../faults/tables.c ../faults/rows.h)
target_link_libraries(fast-core PRIVATE shark::shark)
target_compile_definitions(fast-core PRIVATE FAULT=${FAULT})
shark_add_fuzz_tests(fast TARGET fast-core CORPUS ../faults/witnesses TIME 0.1)
