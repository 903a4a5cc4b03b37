# `scripts/test` builds the target `tests` and runs ctest. Nothing here is built by default.
find_library(CMOCKA cmocka)
find_program(BATS bats)
if(NOT CMOCKA OR NOT BATS)
  add_test(NAME missing-packages COMMAND sh -c "echo 'Install libcmocka-dev and bats.'; exit 1")
  return()
endif()
add_custom_target(tests)

# Unlike in a campaign, all of the harness is sanitized here, the reference too.
shark_add_harness(checked_harness ${SHARK_ADDRESS_FLAGS})
target_compile_options(checked_harness INTERFACE ${SHARK_ADDRESS_FLAGS})
target_link_options(checked_harness INTERFACE ${SHARK_ADDRESS_FLAGS})
set_target_properties(checked_harness PROPERTIES EXCLUDE_FROM_ALL ON)

function(shark_add_unit_test name source harness)
  add_executable(${name} EXCLUDE_FROM_ALL
    unit/${source} "${SHARK_SOLVER}" "${SHARK_TARGET_DIR}/ask_core.c")
  target_link_libraries(${name} PRIVATE ${harness} ${CMOCKA})
  add_dependencies(tests ${name})
  # Older sanitizers cannot start under the widest address randomization.
  add_test(NAME ${name} COMMAND ${WITHOUT_RANDOMIZATION} $<TARGET_FILE:${name}>)
endfunction()

execute_process(COMMAND setarch -R true RESULT_VARIABLE refused ERROR_QUIET)
if(NOT refused)
  set(WITHOUT_RANDOMIZATION setarch -R)
endif()

foreach(name decoder parser search shrinker solvers wrong_player)
  shark_add_unit_test(${name} ${name}_test.c checked_harness)
endforeach()
target_link_options(wrong_player PRIVATE LINKER:--wrap=player_solve)

shark_add_unit_test(all_boards_2 exhaustive_test.c checked_harness)
target_compile_definitions(all_boards_2 PRIVATE TEST_SIDE=2 TEST_BOARDS=1372)
shark_add_unit_test(all_boards_3 exhaustive_test.c shark_harness)
target_compile_definitions(all_boards_3 PRIVATE TEST_SIDE=3 TEST_BOARDS=51883209)
set_tests_properties(all_boards_3 PROPERTIES LABELS exhaustive)

# The program as a process. Without the engines, only the files that need none are run.
set(suites commands hunt_files hunt_limits hunt_mistakes)
if(TARGET afl-build AND TARGET libfuzzer-build)
  list(APPEND suites campaign corpus docs faults findings package resilience scripts)
  set(planted tie-last count-by-size unreachable-hang)
  add_custom_target(planted
    COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}/libfuzzer" --target probes ${planted}
    COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}/afl" --target ${planted}
    DEPENDS sharkfuzz afl-mutator afl-build libfuzzer-build msan-build)
  add_dependencies(tests planted)
endif()
foreach(suite IN LISTS suites)
  add_test(NAME cli_${suite}
    COMMAND "${BATS}" --print-output-on-failure "${CMAKE_CURRENT_SOURCE_DIR}/cli/${suite}.bats")
  set_tests_properties(cli_${suite} PROPERTIES ENVIRONMENT "BUILD=${PROJECT_BINARY_DIR}" TIMEOUT 1200)
endforeach()
