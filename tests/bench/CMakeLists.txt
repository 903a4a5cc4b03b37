# `scripts/bench` builds and runs these. uniform.c and no_feedback.c go into the libFuzzer build.
add_executable(bench-speed speed.c "${SHARK_SOLVER}")
add_executable(bench-faults faults.c plot.c)
add_executable(bench-hunt hunt.c)
foreach(program bench-speed bench-faults bench-hunt)
  target_link_libraries(${program} PRIVATE shark_cli)
endforeach()
