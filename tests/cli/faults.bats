#!/usr/bin/env bats
# The planted faults: each has a witness, and the search finds what no measure names.
load helpers

@test "the solvers are right without a fault" {
    for solver in layered cached heap sweeps packed tables ledger lookups logbook; do
        "$SHARK" repro --core "$FAULTS/$solver.c" "$ROOT/corpus" "$FAULTS/witnesses"
    done
}

@test "every fault fails on its witness, which for a classic one is beyond prune's reach" {
    while IFS=$'\t' read -r name _ kind set _; do
        echo "$name"
        boards=("$FAULTS/witnesses/$name.in")
        [[ $set != classic ]] || boards=("$ROOT/corpus/regressions/$name.in")
        [[ -e ${boards[0]} ]] || boards=("$EXAMPLES" "$ROOT/corpus/regressions")
        run -1 faulty "$name" repro "${boards[@]}" </dev/null
        says "$kind: "
        [[ $kind != mismatch ]] || shows_a_wrong_total
    done <"$FAULTS/catalogue.tsv"
}

@test "a counter inside the core is driven until it wraps, and its records are kept" {
    run -1 faulty hits-uint8 fuzz --time 10m --out out
    summary_has '.boards > 2 * .executions'
    "$SHARK" corpus merge --corpus kept out/records
    for record in out/records/*.in; do
        cmp "$record" "kept/generated/${record##*/}"
    done
}

@test "a lane, a product, a table's entry and a machine's state are followed too" {
    for name in lane-wrap product-zero route-entry menu-machine; do
        run -1 faulty $name fuzz --time 10m --out $name
        summary_has '.findings[0].reproduced and .sites > 0' $name
    done
}
