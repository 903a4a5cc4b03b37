#!/usr/bin/env bats
# What each release stored still opens. Commit 244f4af wrote tests/format-1, 8af9623 format-2,
# and 216fae6 format-3.
load helpers

OLD=$ROOT/tests/format-1

@test "its raw artifacts decode to the same boards" {
    for artifact in "$OLD"/raw/*; do
        "$SHARK" corpus add --corpus kept "$artifact"
    done
    diff <(cat kept/regressions/*.in | sort) <(find "$OLD/raw-decoded" -name '*.in' -exec cat {} + | sort)
}

@test "its corpus replays, and keeps its names" {
    run -0 "$SHARK" repro "$OLD/corpus"
    says "Replayed $(find "$OLD/corpus" -name '*.in' | wc -l) boards"
    "$SHARK" corpus merge --corpus merged "$OLD/corpus/generated"
    for file in merged/generated/*; do
        cmp "$file" "$OLD/corpus/generated/${file##*/}"
    done
}

@test "its --out folder resumes, with the fault and without" {
    cp -r "$OLD/out" out
    run -1 faulty tie-last fuzz --corpus empty --out out
    summary_has '.findings[0] | .name == "mismatch-n03-f8030c5bdd32" and .found_by == "an earlier run"'
    run -0 "$SHARK" fuzz "${BRIEF[@]}" --corpus empty --out out
    summary_has ".replayed >= $(find "$OLD/out/corpus" -type f | wc -l) and (.earlier_findings | length) == 1"
    for file in "$OLD"/out/corpus/* "$OLD"/out/findings/*.{in,out,orig}; do
        cmp "$file" "${file#"$OLD"/}"
    done
    jq -e --slurpfile old "$OLD/out/summary.json" '($old[0] | keys) - keys == []' out/summary.json
}

@test "format 2: its sequence is the same calls, and its --out folder resumes with its totals" {
    old=$ROOT/tests/format-2/out
    cp -r "$old" out
    core_that wrong_after_a_larger_board
    run -1 "$SHARK" repro --core core.c out/findings/*.seq
    "$SHARK" corpus add --corpus kept out/findings/*.in
    cmp kept/regressions/*.seq "$old"/findings/*[0-9].seq

    run -0 "$SHARK" fuzz "${BRIEF[@]}" --engine libfuzzer --corpus empty --out out
    summary_has ".totals.runs == $(jq .runs "$old/totals.json") + 1"
    summary_has ".totals.boards == $(jq .boards "$old/totals.json") + .boards"
    for file in "$old"/{corpus,records}/*; do
        cmp "$file" "out/corpus/${file##*/}"
    done
    jq -e --slurpfile old "$old/summary.json" '($old[0] | keys) - keys == []' out/summary.json
}

@test "format 3: its files are still ours, and its finding still names the core that it came from" {
    old=$ROOT/tests/format-3/out
    cp -r "$old" out
    run -0 "$SHARK" repro out/findings
    says "found on another core. To test that one, use: --core core.c"
    run -1 faulty tie-last repro out/findings

    run -0 "$SHARK" fuzz "${BRIEF[@]}" --engine libfuzzer --corpus empty --out out
    summary_has ".totals.runs == $(jq .runs "$old/totals.json") + 1 and (.earlier_findings | length) == 1"
    diff -r "$old/findings" out/findings
    for file in "$old"/{corpus,records}/*; do
        cmp "$file" "out/corpus/${file##*/}"
    done
    jq -e --slurpfile old "$old/summary.json" '($old[0] | keys) - keys == []' out/summary.json
}
