#!/usr/bin/env bats
# The user's shell and machine do not change a verdict.
load helpers

@test "AFL++'s variables, a % in TMPDIR and closed streams change nothing" {
    mkdir "$TMPDIR/%d"
    AFL_PRELOAD=missing.so AFL_CUSTOM_MUTATOR_ONLY=1 AFL_MAP_SIZE=8 AFL_EXIT_ON_TIME=1 TMPDIR=$TMPDIR/%d \
        "$SHARK" fuzz "${BRIEF[@]}" --corpus "$EXAMPLES" --out out <&- >&- 2>&-
    summary_has '.result == "clean" and .coverage.lines_run > 0 and .limitations == []'
}

@test "under a finite ulimit -t, a crash is still a crash" {
    core_that aborts_at_18
    ulimit -t 1000
    run -1 "$SHARK" fuzz --core core.c --engine afl --corpus empty --out out
    summary_has '.findings[0].kind == "crash"'
}
