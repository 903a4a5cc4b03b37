#!/usr/bin/env bats
# A call's time, memory and stack are held to the same limits in a target and in a replay.
load helpers

COLD=(--engine libfuzzer --corpus empty)

@test "too much memory in pieces, under each engine" {
    core_that memory_in_pieces
    for engine in libfuzzer afl; do
        is_found '.kind == "out-of-memory" and .side == 3' --engine $engine --corpus empty --timeout 60
    done
}

@test "too much memory at once, and a leak" {
    core_that memory_at_once
    is_found '.kind == "out-of-memory"' --corpus empty
    core_that leak
    is_found '.headline == "memory-leak"' --engine afl --corpus empty
}

@test "memory that grows is blamed on growth" {
    core_that memory_that_grows
    is_found '.kind == "out-of-memory" and .side == 2 and .sequence != null' "${COLD[@]}"
    says "grows from call to call"
}

@test "a leak after the checks have thinned out is found as each engine ends" {
    core_that late_leak
    for engine in libfuzzer afl; do
        is_found '.headline == "memory-leak" and .reproduced' --engine $engine --corpus empty --runs 40000
    done
}

@test "a leak check of large arenas is not the core's time" {
    core_that large_arenas
    run -0 "$SHARK" repro --core core.c --timeout 0.3 "$EXAMPLES/detour.in"
    core_is_cleared "${COLD[@]}" --timeout 0.3
}

@test "a call that never returns is a hang, though it never happens again" {
    core_that hang_once_in_an_engine
    run -1 "$SHARK" fuzz --core core.c "${COLD[@]}" "${BRIEF[@]}" --timeout 0.05 --out out
    summary_has '.findings[0] | .kind == "unreproduced" and (.headline | test("does not return"))'
}

@test "a hang that starts as the time runs out is not lost" {
    core_that hang_at_call_300
    run -1 "$SHARK" fuzz --core core.c "${COLD[@]}" --jobs 1 --time 0.01 --timeout 0.1 --out out
    summary_has '.findings[0] | .kind == "hang" and .found_by == "libFuzzer"'
}

@test "a short set-up buys no time for later calls" {
    core_that slow_after_set_up
    is_found '.kind == "hang" and .reproduced' "${COLD[@]}" --runs 1000 --timeout 0.1
}

@test "a deep recursion gets a whole report" {
    core_that recursion
    is_found '.headline == "stack-overflow"'
    says "in recursion at"
    says "64 MB of stack"
}

@test "a build that ships has 8 MB of stack, whatever the shell's limit" {
    core_that large_stack
    for limit in "-Ss 1024" "-Ss hard" "-s 8192"; do
        run -1 bash -c "ulimit $limit && \"\$@\"" - "$SHARK" repro --core core.c "$EXAMPLES/detour.in"
        says "stack-overflow"
        says "8 MB of stack"
    done
    run -2 bash -c 'ulimit -s 1024 && "$@"' - "$SHARK" repro --core core.c "$EXAMPLES/detour.in"
    says "ulimit -s"
}

@test "it has no more in a target" {
    core_that large_stack_in_an_engine
    run -1 "$SHARK" fuzz --core core.c "${COLD[@]}" "${BRIEF[@]}" --out out
    summary_has '.findings[0].found_by == "libFuzzer"'
}

@test "one frame that is larger than any stack is an overflow too" {
    core_that huge_stack
    run -1 "$SHARK" repro --core core.c "$EXAMPLES/detour.in"
    says "crash: stack-overflow"
}
