#!/usr/bin/env bats
# The planted faults: each has a witness, and the search finds what no measure names.
load helpers

@test "the solvers are right without a fault" {
    for solver in "$FAULTS"/{layered,cached,heap,sweeps,packed,tables}.c "$SLIPS"/*.c; do
        "$SHARK" repro --core "$solver" "$ROOT/corpus" "$FAULTS/witnesses" "$SLIPS/witnesses"
    done
}

# fails_on_witness NAME KIND FLAGS... builds core.c into a plain target, which is quick. A fault with
# no witness of its own has one in the corpus, and a classic one's is beyond prune's reach.
fails_on_witness() {
    local -A signs=([mismatch]="deadly signal" [crash]="AddressSanitizer|runtime error" [hang]="timeout after")
    mapfile -t boards < <(find "$FAULTS" "$SLIPS" "$ROOT/corpus/regressions" -name "$1.in")
    ((${#boards[@]})) || boards=("$EXAMPLES"/*.in "$ROOT"/corpus/{regressions,generated}/*.in)
    clang -w -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -I"$ROOT/core" "${@:3}" -o target \
        "$BUILD"/{bench/libbench-plain.a,libshark_fuzz.a}
    run ! env ASAN_OPTIONS=symbolize=0 ./target -timeout=1 "${boards[@]}" </dev/null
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
