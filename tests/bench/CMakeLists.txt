# `scripts/bench` builds and runs these. bench-faults links a baseline around each planted fault.
add_executable(bench-speed speed.c "${SHARK_SOLVER}")
add_executable(bench-faults faults.c trials.c plot.c)
add_executable(bench-hunt hunt.c)
foreach(program bench-speed bench-faults bench-hunt)
  target_link_libraries(${program} PRIVATE shark_harness ${CMAKE_DL_LIBS})
  set_target_properties(${program} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
endforeach()

foreach(baseline plain uniform)
  add_library(bench-${baseline} STATIC ${baseline}.c ../../fuzz/target/ask_core.c
    ../../fuzz/target/guard.c)
  target_link_libraries(bench-${baseline} PRIVATE shark_settings)
  set_target_properties(bench-${baseline} PROPERTIES
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
  add_dependencies(bench-faults bench-${baseline})
endforeach()
