#!/usr/bin/env bats
# scripts/, and the build that ClusterFuzzLite runs.
load helpers

@test "scripts/fuzz --core takes any name, tolerates warnings, and follows edits" {
    core="my core; 상어.c"
    sed 's/^#define FAULT NONE/#define FAULT TIE_LAST\nstatic int unused;/' "$FAULTS/layered.c" >"$core"
    run -1 "$ROOT/scripts/fuzz" --core "$core" --out out
    rerun_printed
    run -0 "$SHARK" repro out/findings

    cp "$FAULTS/layered.c" "$core"
    touch -d 2001-01-01 "$core"
    run -0 "$ROOT/scripts/fuzz" --core "$core" "${BRIEF[@]}" --corpus empty --out out

    echo 'not C' >"$core"
    run -2 "$ROOT/scripts/fuzz" --core "$core" --out out
    says "error"
}

@test "without apt, the scripts name what is missing" {
    mkdir bin
    ln -s "$(command -v bash)" "$(command -v dirname)" bin
    run -2 env PATH="$PWD/bin" "$ROOT/scripts/build"
    says "Missing: gcc"
    says "afl++"
}

@test "the corpus covers every line and branch of both solvers, and one board does not" {
    cp "$EXAMPLES/no-fish.in" empty
    run -1 "$ROOT/scripts/coverage" empty
    run -0 "$ROOT/scripts/coverage"
    says "reference/reference.c"
    grep -q 'solve.c' "$BUILD/coverage/index.html"
    run -1 "$ROOT/scripts/coverage" --core "$FAULTS/heap.c"
    says heap.c
}

@test "every script has help, without building" {
    mkdir scripts
    cp "$ROOT"/scripts/* scripts
    for name in bench build coverage fuzz lint mutants test; do
        run -0 scripts/$name --help
        says "Usage: scripts/$name"
    done
    [[ ! -e build ]]
}

@test "scripts/bench times the core, and compares searches on a fault" {
    run -0 "$ROOT/scripts/bench" speed --max-slowdown 3
    says "Over all kinds the ratio is"
    # The corpus has no board that shows this fault, which is too deep for a baseline.
    run -0 "$ROOT/scripts/bench" --faults '^field-carry' --seconds 1 --trials 1 value-profile cmplog
    [[ $(grep -c '| 0 of 1 |' <<<"$output") == 2 ]]
    run -0 "$ROOT/scripts/bench" --faults '^tie-last' --seconds 60 --trials 1 one-job uniform value-profile cmplog
    [[ $(grep -c '| 1 of 1 |' <<<"$output") == 4 ]]
}

@test "scripts/bench runs an ablation, and each still has its text and its faults" {
    while IFS=$'\t' read -r name planted file text _; do
        grep -qF -- "$text" "$ROOT/$file" || { echo "$name changes nothing" && false; }
        for fault in ${planted//|/ }; do
            grep -q "^$fault"$'\t' "$FAULTS/catalogue.tsv" "$SLIPS/catalogue.tsv"
        done
    done <"$ROOT/tests/bench/ablations.tsv"
    run -0 "$ROOT/scripts/bench" --faults '^tie-last' --seconds 60 bare@no-walks
    says '| bare@no-walks | 1 of 1 |'
    grep -qF '[RARE_WALK] = 1e-9' "$BUILD/versions/no-walks/fuzz/search/schedule.c"
    run -2 "$ROOT/scripts/bench" bare@no-such-version
    says "Neither a commit nor an ablation"
}
