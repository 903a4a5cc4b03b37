# `scripts/bench` builds and runs these.
add_executable(bench-faults faults.c catalogue.c searches.c trials.c)
add_executable(bench-locate locate.c catalogue.c)
add_executable(bench-hunt hunt.c)
foreach(program bench-faults bench-locate bench-hunt)
  target_link_libraries(${program} PRIVATE shark_harness)
  set_target_properties(${program} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
endforeach()

# bench-faults links a baseline around each planted fault.
foreach(baseline plain uniform)
  add_library(bench-${baseline} STATIC ${baseline}.c)
  target_link_libraries(bench-${baseline} PRIVATE shark_settings)
  set_target_properties(bench-${baseline} PROPERTIES
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
  add_dependencies(bench-faults bench-${baseline})
endforeach()
