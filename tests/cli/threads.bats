#!/usr/bin/env bats
# Each command that has threads of its own, for the program under TSan.
load helpers

# GLib is not instrumented, so TSan cannot judge its accesses, nor see its own allocator.
export TSAN_OPTIONS="exitcode=99 halt_on_error=1 ignore_noninstrumented_modules=1" G_SLICE=always-malloc

@test "a hunt of a right program, and of a wrong one" {
    has_judge || skip "this build has no judge/"
    run -0 "$SHARK" hunt --jobs 3 --time 1 --corpus "$EXAMPLES" "$ROOT/tests/solutions/solution.c"
    solution_as solution.c wrong.c 's/= 1000/= 12/'
    run -1 "$SHARK" hunt --jobs 3 --corpus empty wrong.c
}

@test "mutants" {
    cc -fPIC -Dshark_solve=right -I"$ROOT/core" -c "$FAULTS/layered.c" -o right.o
    printf '#include "shark.h"\nint right(const shark_board *, shark_trace *);\n' >core.c
    echo 'int shark_solve(const shark_board *b, shark_trace *t) { return right(b, t) * 1; }' >>core.c
    run -0 "$SHARK" mutants --core core.c --cflags right.o --corpus "$EXAMPLES" --out out
    summary_has '.killed > 0'
}
