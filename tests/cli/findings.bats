#!/usr/bin/env bats
# From a planted fault to a saved board and a command that reproduces it.
load helpers

is_found_by_each_engine() {
    local fault=$1 kind=$2 engine
    for engine in libfuzzer afl; do
        run -1 faulty "$fault" fuzz "${@:3}" --engine $engine "${THOROUGH[@]}" --corpus empty --out "it's \$(out) $engine"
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
    summary_has '(.findings[0] | has("mistake") and .mistake == null) and .findings[0].rule == "tie"' ./*afl
    grep -q "They part at meal" ./*afl/findings/*.txt
    xmllint --noout ./*afl/findings/*.svg
    grep -q 'Core (dashed square)' ./*afl/findings/*.svg
}

@test "an endless loop" {
    is_found_by_each_engine unreachable-hang hang --timeout 0.03
}

@test "a memory error that leaves the answer right" {
    is_found_by_each_engine count-by-size crash
    grep -q 'layered.c:[0-9]' ./*afl/findings/*.txt
}

@test "a failing seed" {
    run -1 faulty tie-last fuzz --out out
    summary_has '.findings[0].found_by == "the corpus replay"'
    shows_a_wrong_total
    rerun_printed
}

@test "the log alone reproduces a finding, and the Markdown has it too" {
    run -1 faulty tie-last fuzz --corpus empty --out out
    summary_has '.findings | length == 1'
    grep -qF "    $(grep -m 1 'repro .* out/' <<<"$output")" out/summary.md
    rm -r out
    rerun_printed "Or without the file:"
}

@test "a second run loses no finding, whether the fault is still there or not" {
    run -1 faulty tie-last fuzz --engine afl --corpus empty --out out
    first=$(sha256sum out/findings/*.{in,out,orig})
    run -1 faulty tie-last fuzz --engine afl --corpus empty --out out
    summary_has '[.findings[].found_by] == ["an earlier run"]'
    run -0 "$SHARK" fuzz --engine afl "${BRIEF[@]}" --corpus empty --out out
    summary_has '.earlier_findings | length == 1'
    sha256sum --check <<<"$first"
}

@test "an artifact that a killed run of an earlier release left is examined" {
    cp -r "$ROOT/tests/format-2/out" out
    mkdir -p out/engine-state/afl/afl-1/crashes
    rm -r out/{findings,corpus,records}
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

@test "when the reference alone is wrong, the report says so, and its answer is not stored" {
    sed 's/^int reference_solve(/static int right_solve(/' "$ROOT/reference/reference.c" >reference.c
    echo 'int reference_solve(const shark_board *b, shark_trace *t) { return right_solve(b, t) + (b->side == 3); }' >>reference.c
    cc -w -I"$ROOT/core" -I"$ROOT/reference" -c reference.c
    # shellcheck disable=SC2046 # the flags are words
    cc "$BUILD"/CMakeFiles/sharkfuzz.dir/cli/*.o reference.o "$BUILD"/libshark_{harness,fuzz}.a \
        $(pkg-config --libs glib-2.0 jansson) -lm -o sharkfuzz
    ln -s "$BUILD"/{libexec,share} .
    run -1 ./sharkfuzz repro "$EXAMPLES/detour.in"
    says "the reference disagrees with two solvers that agree"
    cp "$EXAMPLES/detour.in" empty
    echo 7 >empty/detour.out
    run -1 ./sharkfuzz fuzz --corpus empty --out out
    summary_has '[.findings[].kind] == ["harness-fault"]'
    run -2 ./sharkfuzz corpus add --corpus kept "$EXAMPLES/detour.in"
    [[ ! -e kept/regressions/detour.out ]]
    run -2 ./sharkfuzz corpus refresh --corpus empty
    [[ $(cat empty/detour.out) == 7 ]]
}
