# The program, the core as a library, and the parts that the program finds relative to itself.

add_library(shark STATIC ${SHARK_TEXT_SOURCES} ${SHARK_SOLVER})
target_link_libraries(shark PRIVATE $<BUILD_INTERFACE:shark_settings>)
target_include_directories(shark PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core>)

add_executable(sharkfuzz ${SHARK_CLI_SOURCES})
target_link_libraries(sharkfuzz PRIVATE shark_harness)

add_executable(reaper harness/os/reaper.c harness/os/processes.c)
target_link_libraries(reaper PRIVATE shark_settings)
set_target_properties(reaper PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${SHARK_TOOLS}")

add_library(afl-mutator MODULE fuzz/mutator.c fuzz/job.c)
target_link_libraries(afl-mutator PRIVATE shark_fuzz)
target_link_options(afl-mutator PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic)
set_target_properties(afl-mutator PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${SHARK_TOOLS}")

shark_glob(probe harness/probe/*.c)
shark_add_driver(probe ${probe})
shark_add_driver(probe-memory ${probe})

set(SHARK_CORE_HEADERS core/shark.h core/shark_board.h)
set(SHARK_DATA core corpus harness/corpus/own_frame.gdb)
if(SHARK_WITH_JUDGE)
  set(forks harness/probe/fork_server.c)
  shark_glob(wrapper judge/wrapper/*.c)
  shark_add_driver(solution ${forks})
  shark_add_driver(instrumented-solution ${forks} ${wrapper})
  list(APPEND SHARK_DATA judge/runners)
endif()
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/sharkfuzz/include")
foreach(part IN LISTS SHARK_DATA SHARK_CORE_HEADERS)
  string(REGEX REPLACE ".*/" "" name ${part})
  string(REGEX REPLACE "(.*\\.h)$" "include/\\1" name ${name})
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${part}" "${PROJECT_BINARY_DIR}/share/sharkfuzz/${name}"
    SYMBOLIC)
endforeach()

add_executable(profile-core EXCLUDE_FROM_ALL harness/tools/profile_core.c)
target_link_libraries(profile-core PRIVATE shark_harness)

# For scripts/lint: the files that are in neither library, under this compiler's warnings.
shark_glob(other_sources fuzz/*.c harness/probe/*.c harness/tools/*.c
  harness/os/reaper.c judge/wrapper/*.c cli/*.c core/solve.c)
list(REMOVE_ITEM other_sources ${SHARK_FUZZ_SOURCES})
add_library(every-source OBJECT EXCLUDE_FROM_ALL ${other_sources})
target_link_libraries(every-source PRIVATE shark_harness)
add_dependencies(every-source clang-with-sites)
