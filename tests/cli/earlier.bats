#!/usr/bin/env bats
# A finding of an earlier run keeps later ones red until the core is fixed.
load helpers

campaign() {
    "$SHARK" fuzz --core core.c "${BRIEF[@]}" --engine libfuzzer --corpus empty --out out "$@"
}

@test "it is red until the fix, is reported as fixed once, and is red again if the bug returns" {
    mkdir boards
    for _ in first second; do
        core_with '' 'total += board->side == 3;'
        run -1 campaign
        run -1 campaign --seed 2
        summary_has '[.findings[].found_by] == ["an earlier run"] and .fixed_findings == []'
        core_with ''
        run -0 campaign --also-corpus boards
        summary_has '.fixed_findings == .earlier_findings and (.fixed_findings | length) == 1'
        head -n 5 out/summary.md | grep -F 'corpus add --corpus boards out/findings/mismatch-'
        bash -c "$(grep -F 'corpus add' <<<"$output")"
        compgen -G 'boards/regressions/mismatch-*.in'
        run -0 campaign
        summary_has '.fixed_findings == []'
        never_says fixed
    done
}

@test "a fix that passes the shrunk board, and not its original, is no fix" {
    core_with '' 'total += board->side >= 3;'
    cp "$ROOT"/corpus/generated/n20-0*.in empty
    run -1 campaign
    rm -r empty/* out/corpus
    core_with '' 'total += board->side == 20;'
    run -1 campaign
    summary_has '[.findings[] | .found_by, .side] == ["an earlier run", 20] and .fixed_findings == []'
}

@test "a pass by the very same core takes nothing back" {
    core_with '' 'total += board->side == 3 && getenv("UNLUCKY");'
    UNLUCKY=1 run -1 campaign
    before=$(sha256sum out/findings/*)
    run -1 campaign
    says "has not changed since"
    summary_has '.result == "finding" and (.findings[0].name | startswith("mismatch-"))'
    [[ $(sha256sum out/findings/*) == "$before" ]]
    core_with ''
    run -0 campaign
}

@test "a finding of MSan's is replayed under MSan" {
    core_with 'volatile int unset; if (board->side == 3 && unset == 12345) puts("");'
    run -1 campaign --sanitizer memory
    echo '/* This is no fix. */' >>core.c
    run -1 campaign
    summary_has '[.findings[] | .found_by, .build] == ["an earlier run", "MSan"]'
}

@test "a finding that cannot be read is an error" {
    core_with '' 'total += board->side == 3;'
    run -1 campaign
    core_with ''
    for extension in in json; do
        file=$(echo out/findings/*."$extension")
        cp "$file" whole
        head -c 5 whole >"$file"
        run -2 campaign
        says "$file"
        mv whole "$file"
    done
}
