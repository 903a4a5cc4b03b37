#!/usr/bin/env bats
# The user's shell and machine do not change a verdict.
load helpers

@test "colour does not spoil an answer or a traceback" {
    export FORCE_COLOR=1
    run -0 "$SHARK" hunt --board "$EXAMPLES/detour.in" "$ROOT/tests/solutions/solution.js"
    echo 'print([][0])' >raises.py
    run -1 "$SHARK" hunt --out out raises.py
    summary_has '.findings[0].place == "raises.py:1"'
}

@test "AFL++'s variables, a % in TMPDIR and closed streams change nothing" {
    mkdir "$TMPDIR/%d"
    AFL_PRELOAD=missing.so AFL_CUSTOM_MUTATOR_ONLY=1 AFL_MAP_SIZE=8 AFL_EXIT_ON_TIME=1 TMPDIR=$TMPDIR/%d \
        "$SHARK" fuzz --time 2 --corpus "$EXAMPLES" --out out <&- >&- 2>&-
    summary_has '.result == "clean" and .coverage.lines_run > 0 and .limitations == []'
}

@test "under a finite ulimit -t, a crash is still a crash" {
    core_with 'if (board->side == 3) abort();'
    ulimit -t 1000
    run -1 "$SHARK" fuzz --core core.c --engine afl --corpus empty --out out
    summary_has '.findings[0].kind == "crash"'
}

@test "the default number of jobs follows the affinity mask" {
    # shellcheck disable=SC2016 # the command's own shell expands these
    run -1 taskset -c 0 "$SHARK" hunt --corpus "$EXAMPLES" -- sh -c 'mkdir lock || touch crowded; sleep 0.05; rmdir lock; echo 0'
    [[ ! -e crowded ]]
}
