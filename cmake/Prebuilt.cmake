# The programs around the default core: the bare targets, and all that an install needs to run it with
# no compiler. They are made by the code that serves --core, so there is one recipe.

set(programs probe-address probe-memory probe-gcc probe-clang probe-instrumented probe-coverage
  debug-address debug-memory libfuzzer-address libfuzzer-memory core-coverage.o)
if(AFL_CLANG)
  list(APPEND programs afl-address)
endif()

get_property(parts GLOBAL PROPERTY shark_parts)
add_executable(prebuild harness/tools/prebuild.c)
target_link_libraries(prebuild PRIVATE shark_harness)
foreach(program IN LISTS programs)
  add_custom_command(OUTPUT "${SHARK_TOOLS}/${program}"
    COMMAND $<TARGET_FILE:prebuild> core/solve.c ${program}
    DEPENDS prebuild reaper drivers ${parts} "${SHARK_SOLVER}" ${fuzz_headers}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
  add_custom_target(prebuilt-${program} ALL DEPENDS "${SHARK_TOOLS}/${program}")
  list(APPEND prebuilt_targets prebuilt-${program})
endforeach()

# An install uses them only while its core/solve.c is this one.
list(TRANSFORM programs PREPEND "${SHARK_TOOLS}/")
add_custom_command(OUTPUT "${SHARK_TOOLS}/built-from.c"
  COMMAND "${CMAKE_COMMAND}" -E copy "${SHARK_SOLVER}" "${SHARK_TOOLS}/built-from.c"
  DEPENDS ${programs} VERBATIM)
add_custom_target(prebuilt-source ALL DEPENDS "${SHARK_TOOLS}/built-from.c")
add_dependencies(prebuilt-source ${prebuilt_targets})

add_custom_command(OUTPUT "${SHARK_TOOLS}/parser-fuzzer"
  COMMAND ${by_clang} -O1 ${SHARK_ADDRESS_FLAGS} -fsanitize=fuzzer tests/parser_fuzzer.c
    ${SHARK_TEXT_SOURCES} -o "${SHARK_TOOLS}/parser-fuzzer"
  DEPENDS tests/parser_fuzzer.c ${SHARK_TEXT_SOURCES} ${fuzz_headers}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
add_custom_target(parser-fuzzer ALL DEPENDS "${SHARK_TOOLS}/parser-fuzzer")
