#!/usr/bin/env bats
# The planted faults: each has a witness, and the search finds what no measure names.
# shellcheck disable=SC2030,SC2031 # bats sets $output
load helpers

# A plain target is quick to build, and checks a core on the boards that it is given.
build_target() {
    clang -w -fsanitize=fuzzer -fno-sanitize-recover=all -I"$ROOT/core" "$@" -o target \
        "$BUILD"/{bench/libbench-plain.a,libshark_fuzz.a}
}

@test "the solvers are right without a fault" {
    for solver in "$FAULTS"/{layered,cached,heap,sweeps,packed,tables,ledger,lookups,logbook}.c "$SLIPS"/*.c; do
        # With -fsanitize=fuzzer, clang 14 drops a bounds check from lookups.c.
        clang -w -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -I"$ROOT/core" \
            -fsanitize-coverage=inline-8bit-counters,pc-table -c "$solver" -o solver.o
        build_target -fsanitize=address,undefined solver.o
        ./target -runs=0 "$ROOT/corpus" "$FAULTS/witnesses" "$SLIPS/witnesses"
    done
}

# fails_on_witness NAME KIND FLAGS... A fault with no witness of its own has one in the corpus.
fails_on_witness() {
    local -A signs=([mismatch]="deadly signal" [crash]="AddressSanitizer|runtime error" [hang]="timeout after")
    mapfile -t boards < <(find "$FAULTS" "$SLIPS" "$ROOT/corpus/regressions" -name "$1.in")
    ((${#boards[@]})) || boards=("$EXAMPLES"/*.in "$ROOT"/corpus/{regressions,generated}/*.in)
    [[ $2 == crash ]] && sanitizers=("-fsanitize=address,undefined") || sanitizers=()
    build_target "${sanitizers[@]}" "${@:3}"
    run ! env {A,UB}SAN_OPTIONS=symbolize=0 ./target -timeout=1 "${boards[@]}" </dev/null
    grep -qE "${signs[$2]}" <<<"$output" || { echo "$1 is no $2" && return 1; }
}

@test "every planted fault fails on its witness" {
    while IFS=$'\t' read -r name solver kind _; do
        macro=${name^^}
        fails_on_witness "$name" "$kind" "$FAULTS/$solver.c" "-DFAULT=${macro//-/_}"
    done <"$FAULTS/catalogue.tsv"
    while IFS=$'\t' read -r name _ kind _; do
        core_with_slip "$name"
        fails_on_witness "$name" "$kind" core.c
    done <"$SLIPS/catalogue.tsv"
}

@test "each engine is steered far past random boards from a cold start" {
    for engine in libfuzzer afl; do
        core_that aborts_on_a_leg_of_101
        run -1 "$SHARK" fuzz --core core.c --engine $engine "${THOROUGH[@]}" --corpus empty --out $engine
        says "cold start"
        summary_has '.findings[0].expected > 100' $engine
    done
}

@test "a counter inside the core is driven until it wraps, and its records are kept" {
    run -1 faulty hits-uint8 fuzz "${THOROUGH[@]}" --engine libfuzzer --out out
    cp -r "$ROOT/corpus" for-the-stock-core
    cp -r "$ROOT/corpus" kept
    "$SHARK" corpus merge --corpus for-the-stock-core out/records
    faulty hits-uint8 corpus merge --corpus kept out/records
    [[ -n $(comm -13 <(ls for-the-stock-core/generated) <(ls kept/generated)) ]]
}

@test "a log's end, a packed field, a product, a table's entry and a machine's state are followed too" {
    for name in bump-log decimal-carry product-zero route-entry menu-machine; do
        run -1 faulty $name fuzz "${THOROUGH[@]}" --engine libfuzzer --out $name
        summary_has '.findings[0].reproduced and .sites > 0' $name
    done
}

@test "a vector's lane is driven until it wraps, by each of three seeds" {
    for seed in 1 2 3; do
        run -1 faulty lane-wrap fuzz --engine libfuzzer --jobs 1 --seed $seed --runs 1500000 --out $seed
        summary_has '.findings[0].reproduced and .sites > 0' $seed
    done
}

@test "slips in rare branches, a digest and a bound from the count of walls are found" {
    for name in loop-tie elbow-first-part skip-middle corner-bound bucket-96; do
        core_with_slip $name
        run -1 "$SHARK" fuzz --core core.c --engine libfuzzer --jobs 1 --seed 1 --runs 1500000 --out $name
        summary_has '.findings[0].reproduced' $name
    done
}
