# The drivers: each is one object that holds all of a program but the code under test.

shark_glob(fuzz_headers core/*.h reference/*.h fuzz/*.h fuzz/*/*.h)
set(by_clang "${CLANG}" -std=c11 -g -fPIC -D_GNU_SOURCE -Icore -Ireference -Ifuzz)
set(drivers "")

# Every name is hidden that a solution might use for itself. The arguments are files of fuzz/driver.
function(shark_add_driver name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "MEMORY" "" "")
  list(TRANSFORM arg_UNPARSED_ARGUMENTS PREPEND "${PROJECT_SOURCE_DIR}/fuzz/driver/"
    OUTPUT_VARIABLE sources)
  set(object "${SHARK_TOOLS}/drivers/${name}.o")
  if(arg_MEMORY)
    # MSan takes memory that uninstrumented code wrote for uninitialized.
    set(inputs ${sources} memory_fuzz)
    set(link ${by_clang} -O1 -fsanitize=memory -fno-sanitize-link-runtime ${sources}
      "${PROJECT_BINARY_DIR}/memory_fuzz.o")
    list(APPEND inputs "${PROJECT_BINARY_DIR}/memory_fuzz.o")
  else()
    add_library(driver-${name} OBJECT ${sources})
    target_link_libraries(driver-${name} PRIVATE shark_settings)
    target_compile_options(driver-${name} PRIVATE -g -O2)
    set(inputs $<TARGET_OBJECTS:driver-${name}> driver-${name} shark_fuzz)
    set(link "${CMAKE_C_COMPILER}" $<TARGET_OBJECTS:driver-${name}> $<TARGET_FILE:shark_fuzz>)
  endif()
  add_custom_command(OUTPUT "${object}"
    COMMAND ${link} -r -nostdlib -o "${object}"
    COMMAND "${CMAKE_OBJCOPY}" -w -G main -G LLVMFuzzer* -G __* -G shark_* "${object}"
    DEPENDS ${inputs} ${fuzz_headers}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" COMMAND_EXPAND_LISTS VERBATIM)
  set(drivers ${drivers} "${object}" PARENT_SCOPE)
endfunction()

# An engine sees the edges of the core and these, and no others.
function(shark_add_feature_edges name)
  set(object "${SHARK_TOOLS}/drivers/${name}-edges.o")
  add_custom_command(OUTPUT "${object}"
    COMMAND "${CMAKE_COMMAND}" -E env AFL_QUIET=1 AFL_DONT_OPTIMIZE=1
      ${ARGN} -O0 -g0 -c fuzz/driver/feature_edges.c -o "${object}"
    DEPENDS fuzz/driver/feature_edges.c fuzz/driver/feature_edges.h
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
  set(drivers ${drivers} "${object}" PARENT_SCOPE)
endfunction()

set(calls call_core.c guard.c job.c)
set(forks serve_forks.c fork_server.c)
set(probe ${forks} ${calls} probe.c profile.c search_process.c own_sites.c)
set(engine ${calls} ../entry.c feedback.c searchers.c)
set(libfuzzer ${engine} libfuzzer_mutator.c next_input.c)
set(counters -fsanitize-coverage=inline-8bit-counters,pc-table)

shark_add_driver(solution ${forks})
shark_add_driver(instrumented-solution ${forks} instrumented_main.c snapshot.c own_sites.c)
shark_add_driver(probe ${probe})
if(CLANG)
  set(under_msan ${SHARK_TEXT_SOURCES} ${SHARK_FUZZ_SOURCES})
  list(FILTER under_msan EXCLUDE REGEX "/fuzz/(mistakes/|shrink|cover|search/smaller)")
  add_custom_command(OUTPUT memory_fuzz.o
    COMMAND ${by_clang} -O1 -fsanitize=memory -fno-sanitize-link-runtime ${under_msan} -r -nostdlib
      -o "${PROJECT_BINARY_DIR}/memory_fuzz.o"
    DEPENDS ${under_msan} ${fuzz_headers} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
  add_custom_target(memory_fuzz DEPENDS memory_fuzz.o)
  shark_add_driver(probe-memory MEMORY ${probe})
  shark_add_driver(libfuzzer ${libfuzzer})
  shark_add_driver(libfuzzer-memory MEMORY ${libfuzzer})
  shark_add_feature_edges(libfuzzer ${by_clang} ${counters})
  shark_add_feature_edges(libfuzzer-memory ${by_clang} ${counters} -fsanitize=memory)
endif()
if(CLANG AND AFL_CLANG)
  shark_add_driver(afl ${engine} afl_hooks.c)
  shark_add_feature_edges(afl "${AFL_CLANG}" -fPIC -Icore -Ifuzz)
endif()
add_custom_target(drivers ALL DEPENDS ${drivers})
