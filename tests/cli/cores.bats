#!/usr/bin/env bats
# Users' cores that keep state, misbehave, or only fail as they ship.
load helpers

COLD=(--engine libfuzzer --corpus empty)

@test "the cells past the board are not 0" {
    core_that reads_past_the_board
    is_found '.kind == "mismatch" and .side == 2'
    says "cells past N*N"
}

@test "an exit, with handlers or without, and a signal of its own, under each engine" {
    for fault in exits exits_at_once hangs_up; do
        core_that $fault
        for engine in libfuzzer afl; do
            is_found '.kind == "crash" and .side == 7' --engine $engine --corpus empty
        done
    done
}

@test "a failure on AFL++'s own start-up input" {
    core_that aborts_at_18
    is_found '.reproduced and .side == 18' --engine afl --corpus empty
}

@test "a failure that needs earlier calls is a sequence, which the corpus can keep" {
    core_that wrong_after_a_larger_board
    is_found '.kind == "mismatch" and .reproduced' --engine afl --corpus empty
    [[ $(wc -l <out/findings/mismatch-n02-????????????.seq) == 3 ]]
    rerun_printed "Or without the file:"
    "$SHARK" corpus add --corpus kept out/findings/*.in
    run -1 "$SHARK" repro --core core.c kept
    run -0 "$SHARK" repro kept
}

@test "one that needs many is a repeated board" {
    core_that wrong_after_5000_calls
    is_found '.reproduced and .side == 2' "${COLD[@]}"
    grep -qE '^(2501 twice|5001 once) 2 9 0 0 0$' out/findings/*.seq
}

@test "a 16-bit stamp is made to wrap" {
    core_that stamp
    is_found '.reproduced and .side == 20' "${COLD[@]}" --runs 1000
}

@test "so is one that only calls with no trace keep" {
    core_that stamp_without_trace
    is_found '.reproduced and .side == 20' "${COLD[@]}" --runs 1000
    says "That call had no trace"
    never_says "Their traces agree"
}

@test "a flaky core is called so, with its rate" {
    core_that flaky
    is_found '.kind == "flaky" and .reproduced == false'
    [[ $output =~ about\ 1\ in\ [1-5][0-9][0-9]\. ]]
}

@test "what only an engine sees is still red" {
    core_that aborts_in_an_engine
    run -1 "$SHARK" fuzz --core core.c --engine afl --corpus empty --out out
    summary_has '[.findings[] | .kind, .reproduced] == ["unreproduced", false]'
}

@test "a chatty core leaves small logs" {
    core_that chatty
    run -0 "$SHARK" fuzz --core core.c "${BRIEF[@]}" "${COLD[@]}" --out out
    (($(cat out/logs/* | wc -c) < 600000))
}

@test "the build that ships is tested, and named" {
    core_that wrong_under_gcc
    is_found '.build == "gcc -O2" and .side == 5'
}

@test "--keep-going reports each bug once, even after a crash that never repeats" {
    core_that four_bugs
    run -1 "$SHARK" fuzz --core core.c --keep-going "${BRIEF[@]}" --runs 30000 "${COLD[@]}" --out out
    summary_has '[.findings[].side] | sort == [2, 4, 6, 9]'
}

@test "two checks that abort in one helper are two bugs, and shrinking keeps to one" {
    core_that two_checks
    run -1 --separate-stderr "$SHARK" shrink --core core.c "$EXAMPLES/full-board-of-food.in"
    (($("$SHARK" solve <<<"$output") >= 100))
    run -1 "$SHARK" fuzz --core core.c --keep-going "${BRIEF[@]}" --runs 1 --engine libfuzzer --corpus "$EXAMPLES" --out out
    summary_has '[.findings[].expected >= 100] | sort == [false, true]'
}

@test "the debugger stops in the core's own frame: at a crash, at a wrong meal, and in a hang" {
    core_with 'char few[2]; memcpy(few, board->cells, board->side); if (few[1] == 77) return 0;'
    run -1 "$SHARK" repro --core core.c --gdb "$EXAMPLES/detour.in" </dev/null
    [[ ${output##*$'\n'#} == *shark_solve*core.c:* ]]
    run -1 faulty tie-last repro --gdb "$EXAMPLES/tie-goes-to-the-left.in" </dev/null
    [[ $output =~ New\ value.*shark_solve.*layered.c:[0-9]+ ]]
    run -1 faulty unreachable-hang repro --timeout 0.05 --gdb "$EXAMPLES/walled-in-for-good.in" </dev/null
    [[ $output =~ SIGVTALRM.*shark_solve.*layered.c:[0-9]+ ]]
}

@test "one board in 32,768 is found where it fails only as the core ships, or only without a trace" {
    core_that rare_under_gcc
    is_found '.build == "gcc -O2" and .reproduced' "${COLD[@]}"
    core_that rare_without_trace
    is_found .reproduced "${COLD[@]}"
    says "when trace is NULL"
}

@test "a game that runs on past the last fish is said to have too many meals" {
    core_that too_many_meals
    is_found '.headline == "the core recorded more meals than there can be"'
}

@test "an impossible move is said to be so, and a total that no trace explains is not explained" {
    core_that one_meal_twice
    run -1 "$SHARK" repro --core core.c "$EXAMPLES/full-board-of-food.in"
    says "already eaten, at meal 1"
    core_that total_of_no_game
    run -1 "$SHARK" shrink --core core.c "$EXAMPLES/detour.in"
    never_says "The rule that it breaks"
}
