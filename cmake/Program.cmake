# The program, the core as a library, and the parts that the program finds relative to itself.

add_library(shark STATIC ${SHARK_TEXT_SOURCES} ${SHARK_SOLVER})
target_link_libraries(shark PRIVATE $<BUILD_INTERFACE:shark_settings>)
target_include_directories(shark PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core>)

shark_add_libraries(shark)
add_executable(sharkfuzz ${SHARK_CLI_SOURCES})
target_link_libraries(sharkfuzz PRIVATE shark_harness)

add_executable(keeper harness/os/keeper.c harness/os/processes.c)
target_include_directories(keeper PRIVATE harness)
target_link_libraries(keeper PRIVATE shark_settings)
set_target_properties(keeper PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${SHARK_TOOLS}")

add_library(afl-mutator MODULE
  fuzz/driver/afl_mutator.c fuzz/driver/next_input.c fuzz/driver/searchers.c fuzz/driver/job.c
  fuzz/driver/call_core.c fuzz/driver/guard.c)
target_link_libraries(afl-mutator PRIVATE shark_fuzz)
target_link_options(afl-mutator PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic)
set_target_properties(afl-mutator PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${SHARK_TOOLS}")

set(SHARK_CORE_HEADERS core/shark.h core/shark_board.h fuzz/sites/hooks.h)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/sharkfuzz/include" "${SHARK_TOOLS}/drivers")
foreach(part IN ITEMS corpus harness/programs/runners LISTS SHARK_CORE_HEADERS)
  string(REGEX REPLACE ".*/" "" name ${part})
  string(REGEX REPLACE "(.*\\.h)$" "include/\\1" name ${name})
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${part}" "${PROJECT_BINARY_DIR}/share/sharkfuzz/${name}"
    SYMBOLIC)
endforeach()

add_executable(report-coverage EXCLUDE_FROM_ALL cmake/report_coverage.c)
target_link_libraries(report-coverage PRIVATE shark_harness)

# For scripts/lint: the files that only the engines' compilers see, under this compiler's warnings.
shark_glob(other_sources fuzz/entry.c fuzz/driver/*.c cmake/*.c harness/build/add_sites_main.c)
add_library(every-source OBJECT EXCLUDE_FROM_ALL ${other_sources})
target_link_libraries(every-source PRIVATE shark_harness)
