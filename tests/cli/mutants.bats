#!/usr/bin/env bats
load helpers

# A core with one short header of its own. The solver is a system header, which is not mutated.
small_core() {
    cp "$EXAMPLES"/no-fish.* empty
    mkdir system
    cp "$FAULTS/layered.c" system
    printf 'static int scaled(int total) {\n    return total * 1;\n}\n' >scale.h
    printf '#define shark_solve right\n#include <layered.c>\n#undef shark_solve\n#include "scale.h"\n' >core.c
    printf 'int shark_solve(const shark_board *b, shark_trace *t) {\n    return scaled(right(b, t)) + 0;\n}\n' >>core.c
    options=(--core core.c --cflags '-isystem system' --corpus empty)
}

@test "an equivalent change survives, and a campaign kills one in a header that the corpus misses" {
    small_core
    run -0 "$SHARK" mutants "${options[@]}" --time 1 --out out
    summary_has 'any(.killed_by_campaigns[]; .file == "scale.h" and .line == 2)'
    # shellcheck disable=SC2016 # the backticks are text
    summary_has 'any(.survivors[]; .file == "core.c" and .change == "`+` becomes `-`")'
    run -0 "$SHARK" corpus add --corpus kept out
}

@test "--since tries only the lines that have changed, and --also-corpus is read" {
    small_core
    git init -q .
    git add core.c scale.h
    git -c user.name=test -c user.email=test@sharkfuzz.invalid commit -qm first
    run -0 "$SHARK" mutants "${options[@]}" --since HEAD --out out
    summary_has '.mutants == 0'
    sed -i 's/total \* 1/total * 2 \/ 2/' scale.h
    run -0 "$SHARK" mutants "${options[@]}" --since HEAD --out out
    summary_has '.survivors != [] and all(.survivors[]; .file == "scale.h" and .line == 2)'
    run -0 "$SHARK" mutants "${options[@]}" --also-corpus "$EXAMPLES" --since HEAD --out out
    summary_has '.killed > 0 and .survivors == []'
    run -2 "$SHARK" mutants "${options[@]}" --since no-such-revision --out out
}

@test "on a full disk there is no result" {
    small_core
    "$SHARK" repro --core core.c --cflags '-isystem system' empty
    # shellcheck disable=SC2016 # the inner shell expands these
    on_disk size=300k 'TMPDIR=$PWD/disk "$SHARK" mutants --core core.c --cflags "-isystem system" --corpus empty --out out'
    ((status == 2))
    summary_has '.result == "error"'
}

@test "an interrupted run does not read as a full result" {
    env --default-signal=INT "$SHARK" mutants --core "$FAULTS/heap.c" --out out >log 2>&1 3>&- &
    eventually grep -q 'changes tried' log
    kill -INT $!
    wait $! || (($? == 130))
    tail -n 1 log | grep -q 'no full result'
    summary_has '.result == "interrupted" and .untried > 0'
}
