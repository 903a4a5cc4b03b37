# The fronts, which are all of a tool but its core, and the tools around the stock core. Those are
# made by the code that serves --core, so there is one recipe.

if(SHARK_WITH_ENGINES)
  find_program(CLANG clang)
  find_program(AFL_CLANG afl-clang-fast)
endif()
shark_glob(fuzz_headers core/*.h reference/*.h fuzz/*.h fuzz/*/*.h)
set(by_clang "${CLANG}" -std=c11 -g -fPIC -D_GNU_SOURCE -Icore -Ireference -Ifuzz)
set(fronts "")

# One object, with every name hidden that a core might use for itself.
function(shark_add_front name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "MEMORY" "" "")
  list(TRANSFORM arg_UNPARSED_ARGUMENTS PREPEND "${SHARK_TARGET_DIR}/" OUTPUT_VARIABLE sources)
  set(object "${SHARK_TOOLS}/fronts/${name}.o")
  if(arg_MEMORY)
    # MSan takes memory that uninstrumented code wrote for uninitialized.
    set(inputs ${sources} ${SHARK_TEXT_SOURCES} ${SHARK_FUZZ_SOURCES})
    list(FILTER inputs EXCLUDE REGEX "/fuzz/mistakes/")
    set(link ${by_clang} -O1 -fsanitize=memory -fno-sanitize-link-runtime ${inputs})
  else()
    add_library(front-${name} OBJECT ${sources})
    target_link_libraries(front-${name} PRIVATE shark_settings)
    target_compile_options(front-${name} PRIVATE -g -O2)
    set(inputs $<TARGET_OBJECTS:front-${name}> front-${name} shark_fuzz)
    set(link "${CMAKE_C_COMPILER}" $<TARGET_OBJECTS:front-${name}> $<TARGET_FILE:shark_fuzz>)
  endif()
  add_custom_command(OUTPUT "${object}"
    COMMAND ${link} -r -nostdlib -o "${object}"
    COMMAND "${CMAKE_OBJCOPY}" -w -G main -G LLVMFuzzer* -G __* -G shark_* "${object}"
    DEPENDS ${inputs} ${fuzz_headers}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" COMMAND_EXPAND_LISTS VERBATIM)
  set(fronts ${fronts} "${object}" PARENT_SCOPE)
endfunction()

# Only the core and these branches are instrumented for coverage.
function(shark_add_signals name)
  set(object "${SHARK_TOOLS}/fronts/${name}-signals.o")
  add_custom_command(OUTPUT "${object}"
    COMMAND "${CMAKE_COMMAND}" -E env AFL_QUIET=1 AFL_DONT_OPTIMIZE=1
      ${ARGN} -O0 -g0 -c fuzz/target/signal.c -o "${object}"
    DEPENDS "${SHARK_TARGET_DIR}/signal.c" "${SHARK_TARGET_DIR}/feedback.h"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
  set(fronts ${fronts} "${object}" PARENT_SCOPE)
endfunction()

set(probe probe.c ask_core.c guard.c fork_server.c)
set(engine entry.c ask_core.c guard.c check.c explore.c feedback.c tally.c)
set(counters -fsanitize-coverage=inline-8bit-counters,pc-table)
shark_add_front(solution solution_hook.c fork_server.c)
shark_add_front(watched solution_hook.c fork_server.c watched_hook.c snapshot.c)
shark_add_front(probe ${probe})
if(SHARK_WITH_ENGINES AND CLANG)
  shark_add_front(probe-memory MEMORY ${probe})
  shark_add_front(libfuzzer ${engine} libfuzzer_mutator.c next_input.c)
  shark_add_front(libfuzzer-memory MEMORY ${engine} libfuzzer_mutator.c next_input.c)
  shark_add_signals(libfuzzer ${by_clang} ${counters})
  shark_add_signals(libfuzzer-memory ${by_clang} ${counters} -fsanitize=memory)
  set(tools probe-address probe-memory probe-gcc probe-clang probe-coverage debug-address
    debug-memory survey-address libfuzzer-address libfuzzer-memory)
endif()
if(tools AND AFL_CLANG)
  shark_add_front(afl ${engine} afl_hooks.c)
  shark_add_signals(afl "${AFL_CLANG}" -fPIC -Icore -Ifuzz)
  list(APPEND tools afl-address)
endif()
add_custom_target(fronts ALL DEPENDS ${fronts})

if(NOT tools)
  # repro and shrink still work, under this compiler's own sanitizers.
  add_executable(probe-address "${SHARK_SOLVER}" "${SHARK_TOOLS}/fronts/probe.o")
  target_link_libraries(probe-address PRIVATE shark_settings ${SHARK_ADDRESS_FLAGS})
  target_compile_options(probe-address PRIVATE ${SHARK_ADDRESS_FLAGS} -UNDEBUG)
  set_target_properties(probe-address PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${SHARK_TOOLS}")
  add_dependencies(probe-address fronts)
  file(CREATE_LINK probe-address "${SHARK_TOOLS}/survey-address" SYMBOLIC)
  return()
endif()

add_executable(build-stock cmake/build_stock.c)
target_link_libraries(build-stock PRIVATE shark_harness)
foreach(tool IN LISTS tools)
  add_custom_command(OUTPUT "${SHARK_TOOLS}/${tool}"
    COMMAND "${CMAKE_COMMAND}" -E env "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/stock-cache"
      $<TARGET_FILE:build-stock> core/solve.c ${tool}
    DEPENDS build-stock keeper fronts ${fronts} "${SHARK_SOLVER}" ${fuzz_headers}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
  add_custom_target(stock-${tool} ALL DEPENDS "${SHARK_TOOLS}/${tool}")
endforeach()

add_custom_command(OUTPUT "${SHARK_TOOLS}/parser-fuzzer"
  COMMAND ${by_clang} -O1 ${SHARK_ADDRESS_FLAGS} -fsanitize=fuzzer fuzz/target/parser_entry.c
    ${SHARK_TEXT_SOURCES} -o "${SHARK_TOOLS}/parser-fuzzer"
  DEPENDS "${SHARK_TARGET_DIR}/parser_entry.c" ${SHARK_TEXT_SOURCES} ${fuzz_headers}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
add_custom_target(parser-fuzzer ALL DEPENDS "${SHARK_TOOLS}/parser-fuzzer")
