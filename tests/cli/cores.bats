#!/usr/bin/env bats
# Users' cores that keep state, misbehave, or only fail as they ship.
load helpers

# is_found JQ_TEST_OF_THE_FINDING OPTIONS...
is_found() {
    rm -rf out
    run -1 "$SHARK" fuzz --core core.c "${THOROUGH[@]}" --out out "${@:2}"
    summary_has "[.findings[] | $1] == [true]"
    local report=$output
    rerun_printed
    output=$report
}

@test "assertions are on, and warnings are shown" {
    core_with 'int unused;' 'assert(total < 10);'
    is_found '.headline == "assertion-failure" and .expected == 10 and (.place | test("core.c:"))'
    says "unused variable"
}

@test "the cells past the board are not 0" {
    core_with '' 'total += board->side < 20 && board->cells[SHARK_MAX_CELLS - 1];'
    is_found '.kind == "mismatch" and .side == 2'
    says "cells past N*N"
}

@test "an exit, with handlers or without, under each engine" {
    for case in libfuzzer:_exit afl:exit afl:_exit; do
        core_with "if (board->side == 7) ${case#*:}(0);"
        is_found '.kind == "crash" and .side == 7' --engine "${case%:*}" --corpus empty
    done
}

@test "a failure on AFL++'s own start-up input" {
    core_with 'if (board->side == 18) abort();'
    is_found '.reproduced and .side == 18' --engine afl --corpus empty
}

@test "too much memory, in pieces or at once, and a leak" {
    takes_long
    core_with 'char *volatile p[90]; int n = board->side == 2 && board->cells[3] == 6 ? 90 : 0; for (int i = 0; i < n; i++) memset(p[i] = malloc(1 << 24), 1, 1 << 24); while (n) free(p[--n]);'
    echo '2 9 0 0 6' >large.in
    run -1 "$SHARK" repro --core core.c --compiler clang --timeout 60 large.in
    says "out-of-memory"
    core_with 'if (board->side == 3) { char *volatile p = malloc(3L << 30); free(p); }'
    is_found '.kind == "out-of-memory"' --corpus empty
    core_with 'if (board->side == 3) { char *volatile p = malloc(9); p = 0; }'
    is_found '.headline == "memory-leak"' --engine afl --corpus empty
}

@test "memory that grows is blamed on growth" {
    takes_long
    core_with 'static void **kept; void **more = memset(malloc(1 << 23), 1, 1 << 23); *more = kept; kept = more;'
    printf 'sharkfuzz sequence\n1000 twice 2 9 0 0 0\n' >calls.seq
    run -1 "$SHARK" repro --core core.c calls.seq
    says "grows from call to call"
}

@test "a leak check of large arenas is not the core's time" {
    takes_long
    local reserve='for (int i = 0; i < 2; i++) { static char *volatile arenas[2]; if (!arenas[i]) arenas[i] = malloc(1 << 29); }'
    core_with "$reserve"
    core_is_cleared --engine libfuzzer --corpus empty --timeout 0.1
}

@test "a failure that needs earlier calls is a sequence, which the corpus can keep" {
    core_with 'static int before; int fell = before - board->side; before = board->side;' 'total += fell == 5;'
    is_found '.kind == "mismatch" and .reproduced' --engine afl --corpus empty
    [[ $(wc -l <out/findings/mismatch-n02-????????????.seq) == 3 ]]
    rerun_printed "Or without the file:"
    "$SHARK" corpus add --corpus kept out/findings/*.in
    run -1 "$SHARK" repro --core core.c kept
    run -0 "$SHARK" repro kept
}

@test "one that needs many is a repeated board" {
    core_with 'static int calls; if (++calls > 5000) return -1;'
    is_found '.reproduced and .side == 2' --engine libfuzzer --corpus empty
    grep -qE '^(2501 twice|5001 once) 2 9 0 0 0$' out/findings/*.seq
}

@test "a 16-bit stamp is made to wrap" {
    core_with 'static unsigned short stamp, seen[21]; int stale = seen[board->side] == ++stamp && board->side == 20; seen[board->side] = stamp;' 'total += stale;'
    is_found '.reproduced and .side == 20' --engine libfuzzer --runs 1000 --corpus empty
}

@test "a flaky core is called so, with its rate" {
    core_with 'static unsigned seed; if (!seed) seed = getpid() + time(NULL);' 'total += trace && rand_r(&seed) % 300 == 0;'
    is_found '.kind == "flaky" and .reproduced == false'
    [[ $output =~ about\ 1\ in\ [1-5][0-9][0-9]\. ]]
}

@test "what only an engine sees is still red" {
    core_with 'if (getenv("SHARKFUZZ_JOB")) abort();'
    run -1 "$SHARK" fuzz --core core.c --engine afl --corpus empty --out out
    summary_has '[.findings[] | .kind, .reproduced] == ["unreproduced", false]'
}

@test "a chatty core leaves small logs, and a deep recursion a whole report" {
    core_with 'for (int i = 0; i < 99 * (board->side > 2); i++) puts("much to say, at some length, and again and again");'
    run -0 "$SHARK" fuzz --core core.c "${BRIEF[@]}" --engine libfuzzer --corpus empty --out out
    (($(cat out/logs/* | wc -c) < 600000))
    core_with 'volatile char room[99] = {0}; if (board->side == 4) return shark_solve(board, trace) + room[1];'
    run -1 "$SHARK" repro --core core.c "$(compgen -G "$ROOT/corpus/generated/n04*.in" | head -n 1)"
    says "stack-overflow"
    says "in shark_solve at"
}

@test "the build that ships is tested, and named" {
    core_with '' $'\n#ifndef __clang__\ntotal += board->side == 5;\n#endif'
    is_found '.build == "gcc -O2" and .side == 5'
}

@test "--keep-going reports each bug once, even after a crash that never repeats" {
    core_with 'if (board->side == 3 && symlink(".", "once") == 0) abort();
        if (access("once", F_OK) != 0) return right(board, trace);
        if (board->side == 4) abort();
        if (board->side == 6) { volatile int slots[2]; slots[board->side] = 0; }' 'total += board->side == 9;'
    run -1 "$SHARK" fuzz --core core.c --keep-going --engine libfuzzer "${BRIEF[@]}" --runs 6000 --corpus empty --out out
    summary_has '[.findings[].side] | sort == [3, 4, 6, 9]'
}

@test "a core that cannot be built is exit 2, with the cause" {
    echo 'not C' >core.c
    run -2 "$SHARK" fuzz --core core.c --out out
    says "core.c:1:1: error"
    echo 'int other(void) { return 0; }' >core.c
    run -2 "$SHARK" repro --core core.c "$EXAMPLES"
    says "shark_solve"
    run -2 env PATH="$PWD/empty" "$SHARK" repro --core core.c "$EXAMPLES"
    says "install the package clang"
}

@test "a changed header or flag is a new build" {
    echo '#define EXTRA 1' >extra.h
    core_with $'\n#include "extra.h"' 'total += EXTRA * FACTOR;'
    run -1 "$SHARK" repro --core core.c --cflags -DFACTOR=1 "$EXAMPLES/detour.in"
    run -0 "$SHARK" repro --core core.c --cflags -DFACTOR=0 "$EXAMPLES/detour.in"
    echo '#define EXTRA 0' >extra.h
    run -0 "$SHARK" repro --core core.c --cflags -DFACTOR=1 "$EXAMPLES/detour.in"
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

@test "a rare fault is found where it shows only as the core ships, or only without a trace" {
    takes_long
    local rare='unsigned mix = 0; for (int i = 0; i < board->side * board->side; i++) mix = (mix ^ board->cells[i]) * 2654435761U + 1;'
    core_with "$rare" $'\n#ifndef __clang__\ntotal += mix >> 22 == 123;\n#endif'
    is_found '.build == "gcc -O2" and .reproduced' --engine libfuzzer --corpus empty
    core_with "$rare" 'total += !trace && mix >> 22 == 123;'
    is_found .reproduced --engine libfuzzer --corpus empty
    says "when trace is NULL"
}

@test "a game that runs on past the last fish is said to have too many meals" {
    core_with '' 'for (int meal = 0; trace && board->side == 3; meal++) ((volatile shark_meal *)trace->meals)[meal].row = 0;'
    is_found '.headline == "the core recorded more meals than there can be"'
}

@test "a call that never returns is a hang, though it never happens again" {
    core_with 'static int calls; if (++calls == 300 && getenv("SHARKFUZZ_JOB")) for (volatile int ever = 1; ever;) {}'
    run -1 "$SHARK" fuzz --core core.c --engine libfuzzer --corpus empty "${BRIEF[@]}" --timeout 0.05 --out out
    summary_has '.findings[0] | .kind == "unreproduced" and (.headline | test("does not return"))'
}

@test "an impossible move is said to be so, and a total that no trace explains is not explained" {
    core_with '' 'if (trace && trace->count > 1) trace->meals[1] = trace->meals[0];'
    run -1 "$SHARK" repro --core core.c "$EXAMPLES/full-board-of-food.in"
    says "already eaten, at meal 1"
    core_with '' 'if (trace) trace->count = 0; total += 5;'
    run -1 "$SHARK" shrink --core core.c "$EXAMPLES/detour.in"
    never_says "The rule that it breaks"
}
