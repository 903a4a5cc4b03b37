#!/usr/bin/env bats
load helpers

# A core with one short header of its own. The solver is a library, which is not mutated.
small_core() {
    cp "$EXAMPLES"/no-fish.* empty
    cc -fPIC -O2 -Dshark_solve=right -I"$ROOT/core" -c "$FAULTS/layered.c" -o right.o
    mkdir system
    printf 'static long scaled(long total) {\n    return total * 1;\n}\n' >scale.h
    ln -s ../scale.h system
    printf '#include "shark.h"\n#include <scale.h>\nint right(const shark_board *, shark_trace *);\n' >core.c
    printf '#ifdef UNUSED\nint unused = 1 + 2;\n#endif\n' >>core.c
    printf 'int shark_solve(const shark_board *b, shark_trace *t) {\n    return scaled(right(b, t)) + 0;\n}\n' >>core.c
    options=(--core core.c --cflags '-isystem system right.o' --compiler clang --corpus empty)
}

@test "an equivalent change survives, and a campaign kills one in a header that the corpus misses" {
    small_core
    run -0 "$SHARK" mutants "${options[@]}" --time 0.01 --out out
    summary_has 'any(.killed_by_campaigns[]; .file == "system/scale.h" and .line == 2)'
    # shellcheck disable=SC2016 # the backticks are text
    summary_has 'any(.survivors[]; .file == "core.c" and .change == "`+` becomes `-`")'
    summary_has 'all(.survivors[]; .line != 5)'
    run -0 "$SHARK" corpus add --corpus kept out
}

@test "--since tries only the lines that have changed, and --also-corpus is read" {
    small_core
    git init -q .
    git add core.c scale.h
    git -c user.name=test -c user.email=test@sharkfuzz.invalid commit -qm first
    git mv core.c moved.c
    options[1]=moved.c
    run -0 "$SHARK" mutants "${options[@]}" --since HEAD --out out
    summary_has '.mutants == 0'
    sed -i 's/total \* 1/total * 2 \/ 2/' scale.h
    run -0 "$SHARK" mutants "${options[@]}" --since HEAD --out out
    summary_has '.survivors != [] and all(.survivors[]; .file == "system/scale.h" and .line == 2)'
    run -0 "$SHARK" mutants "${options[@]}" --also-corpus "$EXAMPLES" --since HEAD --out out
    summary_has '.killed > 0 and .survivors == []'
    run -2 "$SHARK" mutants "${options[@]}" --since no-such-revision --out out
}

@test "a mutant that fails only as it ships is killed" {
    cp "$EXAMPLES"/no-fish.* empty
    printf '#include "shark.h"\nint shark_solve(const shark_board *b, shark_trace *t) {\n' >core.c
    printf '#ifdef __OPTIMIZE__\nconst int extra = !__has_builtin(__builtin_readcyclecounter);\n#endif\n' >>core.c
    printf 'if (t) t->count = 0;\nreturn 0 * extra;\n}\n' >>core.c
    run -0 "$SHARK" mutants --core core.c --corpus empty --out out
    summary_has '.killed > 0 and all(.survivors[]; .line != 7 or (.change | test("0. becomes") | not))'
}

@test "on a full disk there is no result" {
    small_core
    # shellcheck disable=SC2016 # the inner shell expands these
    on_disk size=300k 'TMPDIR=$PWD/disk "$SHARK" mutants --core core.c --cflags "-isystem system right.o" --corpus empty --out out'
    ((status == 2))
    summary_has '.result == "error"'
}

@test "an interrupted run does not read as a full result" {
    env --default-signal=INT "$SHARK" mutants --core "$FAULTS/heap.c" --out out >log 2>&1 3>&- &
    eventually grep -q 'builds tried' log
    kill -INT $!
    wait $! || (($? == 130))
    tail -n 1 log | grep -q 'no full result'
    summary_has '.result == "interrupted" and .untried > 0'
}
