#!/usr/bin/env bats
# The committed corpus against the catalogue of planted faults.
load helpers

# Each board that hangs costs a second, so this stops at the first.
hangs_somewhere() {
    local board
    while read -r board; do
        run faulty "$1" repro "$board"
        [[ $output == *"hang: "* ]] && return
    done < <(find "$ROOT/corpus" -name '*.in' | sort -r)
    return 1
}

@test "the corpus alone exposes every fault, and a wrong answer by its total" {
    (($(wc -l <"$BUILD/faults/catalogue.tsv") >= 30))
    while IFS=$'\t' read -r name kind _; do
        echo "$name"
        if [[ $kind == hang ]]; then
            hangs_somewhere "$name"
            continue
        fi
        run -1 faulty "$name" repro "$ROOT/corpus"
        says "$kind: "
        [[ $kind != mismatch ]] || shows_a_wrong_total
    done <"$BUILD/faults/catalogue.tsv"
}

@test "a fault that no longer applies fails its build, but the changed core still builds" {
    cp -r "$ROOT"/{CMakeLists.txt,CMakePresets.json,cmake,core,reference,fuzz,bench} .
    sed -i 's/cell < best/cell <= best/' core/solve.c
    cmake --preset libfuzzer
    run ! cmake --build build/libfuzzer --target tie-last.core
    says "The fault tie-last no longer applies"
    cmake --build build/libfuzzer --target real.core
}
