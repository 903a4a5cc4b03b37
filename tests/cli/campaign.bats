#!/usr/bin/env bats
# Campaigns on the real core: what green means, and what is left behind.
load helpers

fake_afl() {
    mkdir bin
    printf '#!/bin/sh\n%s\n' "$1" >bin/afl-fuzz
    chmod +x bin/afl-fuzz
    PATH=$PWD/bin:$PATH
}

@test "both engines really run, the corpus is only read, and a second run resumes" {
    cp -r "$EXAMPLES" seeds
    GITHUB_STEP_SUMMARY=page.md run -0 "$SHARK" fuzz --runs 20000 --jobs 2 --corpus seeds --out "-my out"
    diff -r seeds "$EXAMPLES"
    mv -- "-my out" out
    summary_has '.result == "clean" and .findings == [] and .records.meals == 399'
    summary_has '.engines | length == 2'
    summary_has '([.engines[].executions] | min) > .replayed - 2'
    summary_has '.boards == .executions and .reference_boards > 0 and .core == ["core/solve.c"] and .coverage.lines > 0'
    summary_has '.executions == ([.engines[].executions] | add)'
    cmp page.md out/summary.md
    [[ -z $(find out -name '*:*') ]]

    kept=$(find out/corpus -name '*.in' | wc -l)
    run -0 "$SHARK" fuzz "${BRIEF[@]}" --engine libfuzzer --corpus empty --out out
    summary_has ".replayed >= $kept and $kept > 20 and .totals.runs == 2 and .totals.boards > .boards"
    nothing_is_running
}

@test "one seed and one count give the same corpus and records" {
    for copy in first second; do
        "$SHARK" fuzz --engine libfuzzer --jobs 1 --seed 7 --runs 30000 --corpus "$EXAMPLES" --out $copy
    done
    summary_has '.executions == 30000' first
    diff -r first/corpus second/corpus
    diff -r first/records second/records
}

@test "AFL++ sees features as coverage: far more edges than the core has" {
    for board in "$ROOT"/corpus/generated/n1[05]*.in; do
        afl-showmap -q -e -o map -- "$BUILD/libexec/sharkfuzz/afl-address" - <"$board"
        cat map
    done >maps
    (($(sort -u maps | wc -l) > 500))
}

@test "MSan passes the real core, and sees what ASan does not" {
    run -0 "$SHARK" fuzz --sanitizer memory "${BRIEF[@]}" --corpus "$EXAMPLES" --out out
    summary_has '.sanitizer == "memory" and .executions > .replayed'
    core_that unset
    run -1 "$SHARK" fuzz --core core.c --sanitizer memory --corpus "$EXAMPLES" --out out
    rerun_printed
    says "use-of-uninitialized-value"
}

@test "the parser survives its own fuzz target" {
    run -0 setarch -R "$BUILD/libexec/sharkfuzz/parser-fuzzer" -runs=100000 -seed=1 -max_len=200 empty "$EXAMPLES"
    says "Done 100000 runs"
}

@test "a missing engine is exit 2" {
    run -2 env PATH="$PWD/empty" "$SHARK" fuzz --out out
    says "install afl++"
}

@test "an engine that exits 0 without running anything is exit 2" {
    fake_afl 'exit 0'
    run -2 "$SHARK" fuzz "${BRIEF[@]}" --corpus empty --out out
    says "AFL++ executed no input"
    summary_has '.result == "error"'
}

@test "an engine that leaves early is exit 2, even with status 0" {
    fake_afl "exec $(command -v afl-fuzz) -E 50 \"\$@\""
    run -2 "$SHARK" fuzz --engine afl --time 100 --corpus empty --out out
    says "AFL++ stopped after only"
}

@test "no run that exits with 2 leaves an earlier clean summary" {
    "$SHARK" fuzz "${BRIEF[@]}" --engine libfuzzer --corpus empty --out clean
    for mistake in "--time never" "--corpus nowhere" "--core nowhere.c"; do
        rm -rf out && cp -r clean out
        # shellcheck disable=SC2086
        run -2 "$SHARK" fuzz $mistake --out out
        summary_has '.result == "error"'
    done
}

@test "a missing corpus, and an --out that would write into one, are exit 2" {
    run -2 "$SHARK" fuzz --corpus nowhere --out out
    cp -r "$EXAMPLES" corpus
    run -2 "$SHARK" fuzz --corpus corpus --out .
    run -2 "$SHARK" fuzz --corpus corpus --out corpus/new/out
    diff -r corpus "$EXAMPLES"
}

@test "a seed with a stale answer is a finding" {
    cp "$EXAMPLES/detour.in" empty
    echo 5 >empty/detour.out
    run -1 "$SHARK" fuzz --corpus empty --out out
    rerun_printed
    says "says 5"
}
