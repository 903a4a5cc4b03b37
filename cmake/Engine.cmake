# One engine's build. Only the core and the feature signals are instrumented for coverage.

set(SHARK_TRIAL "" CACHE PATH "A folder with another core in core.c, for the target `trial`")

if(SHARK_SANITIZER STREQUAL "memory")
  set(sanitize -fsanitize=memory -fno-omit-frame-pointer)
  # MSan takes memory that uninstrumented code wrote for uninitialized.
  shark_add_harness(shark_harness ${sanitize})
  set(plain ${sanitize})
else()
  set(sanitize ${SHARK_ADDRESS_FLAGS})
  # The reference is nearly all of an execution's cost. The tests run it sanitized.
  shark_add_harness(shark_harness)
endif()

shark_add_part(ask SOURCES ask_core.c FLAGS ${sanitize})
shark_add_part(entry SOURCES entry.c FLAGS ${plain})
shark_add_part(feedback SOURCES feedback.c FLAGS ${plain})

if(SHARK_ENGINE STREQUAL "afl")
  shark_add_part(signals SOURCES signal.c FLAGS -O0)
  # afl-clang-fast instruments all that it compiles, unless this is set.
  set_target_properties(shark_harness ask entry feedback PROPERTIES
    C_COMPILER_LAUNCHER "${CMAKE_COMMAND};-E;env;AFL_NOOPT=1")
  set(guided ask entry feedback signals)
else()
  set(instrument -fsanitize=fuzzer-no-link)
  shark_add_part(signals SOURCES signal.c FLAGS -O0 -fsanitize-coverage=inline-8bit-counters,pc-table)
  shark_add_part(mutator SOURCES libfuzzer_mutator.c FLAGS ${plain})
  shark_add_part(probe SOURCES probe.c FLAGS ${plain})
  set(guided ask entry feedback signals mutator)
  # Tracing comparisons slows the core several times over, and a board has no magic numbers.
  list(APPEND instrument -fno-sanitize-coverage=trace-cmp)
endif()

function(shark_add_engine_tools group home source)
  shark_add_core(${group} "${source}" ${sanitize} ${instrument})
  shark_add_tool(${group} "${home}" ${SHARK_ENGINE}-${SHARK_SANITIZER}
    PARTS ${group}.core ${guided} FLAGS ${sanitize} -fsanitize=fuzzer)
  if(TARGET probe)
    shark_add_tool(${group} "${home}" probe-${SHARK_SANITIZER}
      PARTS ${group}.core ask probe FLAGS ${sanitize})
  endif()
endfunction()

add_custom_target(real ALL)
shark_add_engine_tools(real "${SHARK_HOME}" "${SHARK_SOLVER}")

if(SHARK_TRIAL)
  add_custom_target(trial)
  shark_add_engine_tools(trial "${SHARK_TRIAL}" "${SHARK_TRIAL}/core.c")
  target_compile_options(trial.core PRIVATE -iquote "${SHARK_TRIAL}/origin")
  shark_add_home(trial "${SHARK_TRIAL}")
endif()

if(NOT SHARK_SANITIZER STREQUAL "address")
  return()
endif()

if(SHARK_ENGINE STREQUAL "libfuzzer")
  shark_add_part(parser SOURCES parser_entry.c ${SHARK_TEXT_SOURCES}
    FLAGS ${sanitize} -fsanitize=fuzzer-no-link)
  shark_add_tool(real "${SHARK_HOME}" parser-fuzzer PARTS parser FLAGS ${sanitize} -fsanitize=fuzzer)
  shark_add_part(no_feedback SOURCES "${PROJECT_SOURCE_DIR}/bench/no_feedback.c")
  shark_add_part(uniform SOURCES "${PROJECT_SOURCE_DIR}/bench/uniform.c")

  # For scripts/coverage: both solvers with source-based coverage, and no engine.
  set(profile -fprofile-instr-generate -fcoverage-mapping)
  shark_add_part(profiled SOURCES "${SHARK_SOLVER}" "${PROJECT_SOURCE_DIR}/reference/reference.c"
    FLAGS -O0 ${profile})
  shark_add_part(driver SOURCES replay.c entry.c ask_core.c)
  add_executable(replay EXCLUDE_FROM_ALL)
  target_link_libraries(replay PRIVATE profiled driver no_feedback shark_harness)
  target_link_options(replay PRIVATE ${profile})
endif()

# `faults` builds a harness around each planted fault, `probes` just enough of it for repro, and
# `baselines` the searches that the benchmark compares with.
add_custom_target(faults)
add_custom_target(probes)
add_custom_target(baselines)
get_property(faults GLOBAL PROPERTY SHARK_FAULTS)
foreach(name IN LISTS faults)
  set(home "${SHARK_HOME}/faults/${name}")
  set(source "${PROJECT_BINARY_DIR}/planted/${name}.c")
  add_custom_target(${name})
  shark_add_engine_tools(${name} "${home}" "${source}")
  add_dependencies(faults ${name})
  if(SHARK_ENGINE STREQUAL "libfuzzer")
    shark_add_home(${name} "${home}")
    add_dependencies(probes ${name}.probe-address ${name}.home)
    add_custom_target(${name}.baseline)
    add_dependencies(baselines ${name}.baseline)
    shark_add_tool(${name}.baseline "${home}" libfuzzer-plain
      PARTS ${name}.core ask entry no_feedback FLAGS ${sanitize} -fsanitize=fuzzer)
    shark_add_core(${name}.baseline "${source}" ${sanitize})
    shark_add_tool(${name}.baseline "${home}" uniform
      PARTS ${name}.baseline.core uniform FLAGS ${sanitize})
  endif()
endforeach()
