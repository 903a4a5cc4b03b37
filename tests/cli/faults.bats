#!/usr/bin/env bats
# The planted faults: each has a witness, and the search finds what no measure names.
load helpers

@test "the solvers are right without a fault" {
    for solver in "$FAULTS"/{layered,cached,heap,sweeps,packed,tables}.c "$SLIPS"/*.c; do
        "$SHARK" repro --core "$solver" "$ROOT/corpus" "$FAULTS/witnesses" "$SLIPS/witnesses"
    done
}

# fails_on_witness NAME KIND OPTIONS... A classic fault's witness is beyond prune's reach.
fails_on_witness() {
    echo "$1"
    mapfile -t boards < <(find "$FAULTS" "$SLIPS" "$ROOT/corpus/regressions" -name "$1.in")
    ((${#boards[@]})) || boards=("$ROOT/corpus")
    run -1 "$SHARK" repro --compiler clang --timeout 0.05 "${@:3}" "${boards[@]}" </dev/null
    says "$2: "
    [[ $2 != mismatch ]] || shows_a_wrong_total
}

@test "every planted fault fails on its witness" {
    while IFS=$'\t' read -r name solver kind _; do
        macro=${name^^}
        fails_on_witness "$name" "$kind" --core "$FAULTS/$solver.c" --cflags "-DFAULT=${macro//-/_}"
    done <"$FAULTS/catalogue.tsv"
    while IFS=$'\t' read -r name _ kind _; do
        core_with_slip "$name"
        fails_on_witness "$name" "$kind" --core core.c
    done <"$SLIPS/catalogue.tsv"
}

@test "a counter inside the core is driven until it wraps, and its records are kept" {
    run -1 faulty hits-uint8 fuzz "${THOROUGH[@]}" --engine libfuzzer --out out
    "$SHARK" corpus merge --corpus kept out/records
    for record in out/records/*.in; do
        cmp "$record" "kept/generated/${record##*/}"
    done
}

@test "a lane, a product, a table's entry and a machine's state are followed too" {
    for name in lane-wrap product-zero route-entry menu-machine; do
        run -1 faulty $name fuzz "${THOROUGH[@]}" --engine libfuzzer --out $name
        summary_has '.findings[0].reproduced and .sites > 0' $name
    done
}
