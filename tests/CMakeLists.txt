# `scripts/test` builds the target `tests` and runs ctest. Nothing here is built by default.
add_subdirectory(bench EXCLUDE_FROM_ALL)
add_executable(lint-includes EXCLUDE_FROM_ALL lint/includes.c)
target_link_libraries(lint-includes PRIVATE shark_harness)

find_library(CMOCKA cmocka)
find_program(BATS bats)
if(NOT CMOCKA OR NOT BATS)
  add_test(NAME missing-packages COMMAND sh -c "echo 'Install libcmocka-dev and bats.'; exit 1")
  return()
endif()
add_custom_target(tests DEPENDS lint-includes)

# Older sanitizers cannot start under the widest address randomization.
execute_process(COMMAND setarch -R true RESULT_VARIABLE refused ERROR_QUIET)
if(NOT refused)
  set(WITHOUT_RANDOMIZATION setarch -R)
endif()

# Unlike in a campaign, everything is sanitized here, the reference too.
shark_add_libraries(checked ${SHARK_ADDRESS_FLAGS} -O1 -g1)
add_library(test-core OBJECT EXCLUDE_FROM_ALL "${SHARK_SOLVER}")
target_link_libraries(test-core PRIVATE shark_settings)

function(shark_add_unit_test name source library)
  add_executable(${name} EXCLUDE_FROM_ALL unit/${source})
  target_link_libraries(${name} PRIVATE test-core ${library} ${CMOCKA})
  # A test that is left out of RUN_TESTS would pass without running.
  target_compile_options(${name} PRIVATE -Werror=unused-function)
  add_dependencies(tests ${name})
  add_test(NAME ${name} COMMAND ${WITHOUT_RANDOMIZATION} $<TARGET_FILE:${name}>)
endfunction()

foreach(name decoder parser search solvers wrong_player)
  shark_add_unit_test(${name} ${name}_test.c checked_fuzz)
endforeach()
target_link_options(wrong_player PRIVATE LINKER:--wrap=player_solve)
shark_add_unit_test(mistakes mistakes_test.c shark_harness)
shark_add_unit_test(hunting hunting_test.c shark_harness)
target_sources(hunting PRIVATE unit/slips.c)
foreach(name shrinker triage reading)
  shark_add_unit_test(${name} ${name}_test.c checked_harness)
endforeach()
if(SHARK_WITH_JUDGE)
  shark_add_unit_test(source source_test.c checked_harness)
endif()

shark_add_unit_test(all_boards_2 exhaustive_test.c checked_fuzz)
target_compile_definitions(all_boards_2 PRIVATE TEST_SIDE=2 TEST_BOARDS=1372)
shark_add_unit_test(all_boards_3 exhaustive_test.c shark_fuzz)
target_compile_definitions(all_boards_3 PRIVATE TEST_SIDE=3 TEST_BOARDS=51883209)
set_tests_properties(all_boards_3 PROPERTIES LABELS exhaustive)

# The program under ASan and UBSan, and under TSan. It finds its parts one level up.
function(shark_add_program name library)
  add_executable(sharkfuzz-${name} EXCLUDE_FROM_ALL ${SHARK_CLI_SOURCES})
  target_link_libraries(sharkfuzz-${name} PRIVATE ${library})
  set_target_properties(sharkfuzz-${name} PROPERTIES
    OUTPUT_NAME sharkfuzz RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${name}")
  add_dependencies(slow-tests sharkfuzz-${name})
endfunction()
add_executable(name-mistake EXCLUDE_FROM_ALL unit/name_mistake.c)
target_link_libraries(name-mistake PRIVATE shark_harness)
add_custom_target(slow-tests DEPENDS tests bench-plain name-mistake)
shark_add_program(sanitized checked_harness)
shark_add_libraries(threads -fsanitize=thread -O0 -g1)
shark_add_program(threads threads_harness)
target_sources(sharkfuzz-threads PRIVATE tsan_annotations.c)
foreach(name mutex_lock mutex_unlock thread_pool_new thread_pool_push thread_pool_free)
  target_link_options(sharkfuzz-threads PRIVATE LINKER:--wrap=g_${name})
endforeach()

function(shark_add_suite name file program)
  add_test(NAME ${name} COMMAND ${WITHOUT_RANDOMIZATION} "${BATS}" --print-output-on-failure --timing
    "${CMAKE_CURRENT_SOURCE_DIR}/cli/${file}.bats")
  set_tests_properties(${name} PROPERTIES TIMEOUT 3000 LABELS "${ARGN}"
    ENVIRONMENT "BUILD=${PROJECT_BINARY_DIR};SHARK=$<TARGET_FILE:${program}>")
endfunction()

# The program as a process. Some suites also run on the program under ASan and UBSan, or TSan.
set(quick campaign commands corpus docs format)
set(slow bare bench builds checkout cores environment faults gaps limits locate mutants ownership
  package resilience right_cores sanitizers scripts sites)
set(sanitized campaign commands corpus findings)
if(SHARK_WITH_JUDGE)
  list(APPEND quick hunt)
  list(APPEND slow hunt_files hunt_limits hunt_mistakes hunt_rules hunt_languages)
  list(APPEND sanitized hunt)
endif()
foreach(suite IN LISTS quick)
  shark_add_suite(cli_${suite} ${suite} sharkfuzz)
endforeach()
foreach(suite IN LISTS slow)
  shark_add_suite(cli_${suite} ${suite} sharkfuzz slow)
endforeach()
foreach(suite IN LISTS sanitized)
  shark_add_suite(sanitized_${suite} ${suite} sharkfuzz-sanitized slow)
endforeach()
shark_add_suite(tsan threads sharkfuzz-threads slow)
