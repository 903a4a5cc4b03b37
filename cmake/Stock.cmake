# The programs around the stock core. They are made by the code that serves --core, so there is one
# recipe.

if(NOT CLANG)
  # repro and shrink still work, under this compiler's own sanitizers.
  add_executable(probe-address "${SHARK_SOLVER}" "${SHARK_TOOLS}/drivers/probe.o")
  target_link_libraries(probe-address PRIVATE shark_settings ${SHARK_ADDRESS_FLAGS})
  target_compile_options(probe-address PRIVATE ${SHARK_ADDRESS_FLAGS} -UNDEBUG)
  set_target_properties(probe-address PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${SHARK_TOOLS}")
  add_dependencies(probe-address drivers)
  return()
endif()

set(programs probe-address probe-memory probe-gcc probe-clang probe-instrumented probe-coverage
  debug-address debug-memory libfuzzer-address libfuzzer-memory core-coverage.o)
if(AFL_CLANG)
  list(APPEND programs afl-address)
endif()

add_executable(build-stock cmake/build_stock.c)
target_link_libraries(build-stock PRIVATE shark_harness)
foreach(program IN LISTS programs)
  add_custom_command(OUTPUT "${SHARK_TOOLS}/${program}"
    COMMAND $<TARGET_FILE:build-stock> core/solve.c ${program}
    DEPENDS build-stock keeper drivers ${drivers} "${SHARK_SOLVER}" ${fuzz_headers}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
  add_custom_target(stock-${program} ALL DEPENDS "${SHARK_TOOLS}/${program}")
endforeach()

# Run bare, libFuzzer's target looks for its searchers beside itself.
function(shark_add_bare_searcher suffix probe)
  set(copy "${SHARK_TOOLS}/libfuzzer-address.${suffix}")
  add_custom_command(OUTPUT "${copy}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${SHARK_TOOLS}/${probe}" "${copy}"
    DEPENDS stock-${probe} "${SHARK_TOOLS}/${probe}" VERBATIM)
  add_custom_target(bare-${suffix} ALL DEPENDS "${copy}")
endfunction()
shark_add_bare_searcher(sanitized probe-address)
shark_add_bare_searcher(instrumented probe-instrumented)

add_custom_command(OUTPUT "${SHARK_TOOLS}/parser-fuzzer"
  COMMAND ${by_clang} -O1 ${SHARK_ADDRESS_FLAGS} -fsanitize=fuzzer fuzz/driver/parser_entry.c
    ${SHARK_TEXT_SOURCES} -o "${SHARK_TOOLS}/parser-fuzzer"
  DEPENDS fuzz/driver/parser_entry.c ${SHARK_TEXT_SOURCES} ${fuzz_headers}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
add_custom_target(parser-fuzzer ALL DEPENDS "${SHARK_TOOLS}/parser-fuzzer")
