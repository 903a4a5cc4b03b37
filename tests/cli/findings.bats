#!/usr/bin/env bats
# From a planted fault to a saved board and a command that reproduces it.
load helpers

is_found_by_each_engine() {
    local fault=$1 kind=$2 engine
    for engine in libfuzzer afl; do
        run -1 faulty "$fault" fuzz --engine $engine --time 120 --corpus empty --out "it's \$(out) $engine"
        summary_has "[.findings[] | .kind == \"$kind\" and .reproduced and .side <= 5] == [true]" ./*$engine
        summary_has '.executions > 0' ./*$engine
        rerun_printed
        says "$kind: "
        run -0 "$SHARK" repro ./*$engine/findings
    done
    nothing_is_running
}

@test "a wrong tie-break" {
    is_found_by_each_engine tie-last mismatch
    grep -q "They part at meal" ./*afl/findings/*.txt
    xmllint --noout ./*afl/findings/*.svg
    grep -q 'Core (dashed square)' ./*afl/findings/*.svg
}

@test "a memory error that leaves the answer right" {
    is_found_by_each_engine count-by-size crash
    grep -q 'count-by-size.c:[0-9]' ./*afl/findings/*.txt
}

@test "an endless loop" {
    is_found_by_each_engine unreachable-hang hang
}

@test "a failing seed, under each engine" {
    for engine in libfuzzer afl; do
        run -1 faulty tie-last fuzz --engine $engine --out $engine
        summary_has '.findings[0].found_by == "the corpus replay"' $engine
        shows_a_wrong_total
        rerun_printed
    done
}

@test "the log alone reproduces a finding, and the Markdown has it too" {
    run -1 faulty tie-last fuzz --corpus empty --out out
    summary_has '.findings | length == 1'
    grep -qF "    $(grep -m 1 'repro out/' <<<"$output")" out/summary.md
    rm -r out
    rerun_printed "Or without the file:"
}

@test "a second run loses no finding, whether the fault is still there or not" {
    run -1 faulty tie-last fuzz --engine afl --corpus empty --out out
    first=$(sha256sum out/findings/*.{in,out,orig})
    run -1 faulty tie-last fuzz --engine afl --corpus empty --out out
    summary_has '[.findings[].found_by] == ["an earlier run"]'
    run -0 "$SHARK" fuzz --engine afl --time 1 --corpus empty --out out
    summary_has '.earlier_findings | length == 1'
    sha256sum --check <<<"$first"
}

@test "an artifact that a killed run left is examined" {
    mkdir -p out/engine-state/afl/afl-1/crashes
    cp "$EXAMPLES/tie-goes-to-the-left.in" out/engine-state/afl/afl-1/crashes/id:000000,sig:06
    run -1 faulty tie-last fuzz --corpus empty --out out
    summary_has '.findings[0].found_by == "AFL++" and .executions == 0'
}

@test "shrink prints the same small board every time, and keeps a wrong total" {
    for large in "$ROOT"/corpus/generated/n20*.in; do
        run faulty tie-last repro "$large"
        shows_a_wrong_total && break
    done
    for copy in first second; do
        run -1 --separate-stderr faulty tie-last shrink "$large"
        echo "$output" >$copy.in
    done
    cmp first.in second.in
    (($(head -n 1 first.in) <= 4))
    run -1 faulty tie-last repro first.in
    shows_a_wrong_total
}

@test "a failure that needs earlier calls is kept, and reported as unreproduced" {
    program=$(program_with 'static int calls; if (++calls > 500) return -1;')
    run -1 "$program" fuzz --engine libfuzzer --corpus empty --out out
    summary_has '[.findings[] | .kind, .reproduced] == ["unreproduced", false]'
    "$SHARK" solve out/findings/*.in
}

@test "a core that calls exit is a finding under AFL++" {
    program=$(program_with 'if (board->side == 7) exit(0);')
    run -1 "$program" fuzz --engine afl --corpus empty --out out
    summary_has '.findings[0] | .kind == "crash" and .side == 7'
}

@test "so is one that fails on AFL++'s own start-up input" {
    program=$(program_with 'if (board->side == 18) abort();')
    run -1 "$program" fuzz --engine afl --corpus empty --out out
    summary_has '.findings[0] | .reproduced and .side == 18'
}

@test "running out of memory, under each engine" {
    program=$(program_with 'for (char *volatile p; board->side == 3;) memset(p = malloc(1 << 24), 1, 1 << 24);')
    for engine in libfuzzer afl; do
        run -1 "$program" fuzz --engine $engine --corpus empty --out $engine
        summary_has '.findings[0] | .reproduced and .side == 3 and (.kind == "out-of-memory" or .kind == "hang")' $engine
    done
    program=$(program_with 'if (board->side == 3) { char *volatile p = malloc(3L << 30); free(p); }')
    run -1 "$program" fuzz --corpus empty --out out
    summary_has '.findings[0].kind == "out-of-memory"'
}

@test "a leak, and a read of uninitialized memory" {
    program=$(program_with 'if (board->side == 3) { char *volatile p = malloc(9); p = 0; }')
    run -1 "$program" fuzz --engine libfuzzer --corpus empty --out leak
    summary_has '.findings[0].headline == "memory-leak"' leak
    program=$(program_with 'volatile int unset[2]; if (board->side == 3 && unset[1] == 12345) return -1;')
    run -1 "$program" fuzz --sanitizer memory --corpus empty --out out
    rerun_printed
    says "use-of-uninitialized-value"
}
