#!/usr/bin/env bats
# We remove or replace only what we wrote.
load helpers

@test "a campaign leaves other people's files in records/ and engine-state/" {
    mkdir -p records/2019 engine-state/afl/mine engine-state/seeds
    echo mine | tee records/{notes.txt,2019/a,n03-000000000000.in} engine-state/{notes,afl/mine/a,seeds/a} >/dev/null
    before=$(find records engine-state -type f -exec sha256sum {} +)
    run -0 "$SHARK" fuzz "${BRIEF[@]}" --corpus "$EXAMPLES" --out .
    sha256sum --check <<<"$before"
}

@test "a summary that is not ours is not replaced" {
    for name in summary.json summary.md totals.json finds.svg logs/libfuzzer-1.log; do
        rm -rf out && mkdir -p out/logs
        echo '{"result": "mine"}' | tee mine >out/$name
        run -2 "$SHARK" fuzz "${BRIEF[@]}" --out out
        says "not sharkfuzz's to replace"
        cmp mine out/$name
    done
}

@test "corpus add leaves an answer that has no board" {
    mkdir -p kept/regressions
    echo mine >kept/regressions/detour.out
    run -0 "$SHARK" corpus add --corpus kept "$EXAMPLES/detour.in"
    [[ $(cat kept/regressions/detour.out) == mine ]]
    run -0 "$SHARK" repro kept
}

@test "prune leaves no link dangling, whatever its name" {
    mkdir kept
    cp -r "$EXAMPLES" kept/examples
    cp -r "$EXAMPLES" kept/generated
    ln -s generated/detour.in kept/README.in
    run -0 "$SHARK" corpus prune --corpus kept
    [[ -e kept/README.in ]]
}

@test "prune keeps the same boards under -flto" {
    for flags in -DPLAIN -flto; do
        mkdir "kept$flags"
        cp -r "$FAULTS/witnesses" "kept$flags/generated"
        "$SHARK" corpus prune --corpus "kept$flags" --core "$FAULTS/heap.c" --cflags="$flags"
    done
    diff -r kept-DPLAIN kept-flto
}

@test "a campaign that ends with 2 keeps its own summary, and a failed build is no run" {
    mkdir bin
    printf '#!/bin/sh\nsleep 1\n' >bin/afl-fuzz
    chmod +x bin/afl-fuzz
    run -2 env PATH="$PWD/bin:$PATH" "$SHARK" fuzz "${BRIEF[@]}" --corpus "$EXAMPLES" --out out
    summary_has '.result == "error" and .replayed > 0 and .totals.runs == 1'
    echo 'not C' >core.c
    run -2 "$SHARK" fuzz --core core.c --out out
    jq -e '.runs == 1' out/totals.json
}
