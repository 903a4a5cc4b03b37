#!/usr/bin/env bats
# The target with no campaign around it keeps each engine's own contract.
# shellcheck disable=SC2030,SC2031 # each test sets its own FAULT
load helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    core_that none
    "$ROOT/tests/bare_target.sh" core.c .
    drivers=$BUILD/libexec/sharkfuzz/drivers
    afl-clang-fast -w -fsanitize=fuzzer,address -I"$ROOT/core" -c core.c
    objcopy --redefine-sym shark_solve=shark_solve_sanitized core.o
    afl-clang-fast -fsanitize=fuzzer,address core.o work/core-gcc.o "$drivers"/afl{,-edges}.o -lm -o afl_fuzzer
}

target() {
    local timeout=600
    [[ $FAULT != hang ]] || timeout=1
    env -u ASAN_OPTIONS "$BATS_FILE_TMPDIR/shark_fuzzer" -seed=1 -timeout="$timeout" "$@"
}

# leaves_an_artifact FAULT PREFIX
leaves_an_artifact() {
    export FAULT=$1
    run ! target -runs=5000000
    artifact=$(compgen -G "$2-*")
    run ! target "$artifact"
    FAULT=none target "$artifact"
    run -1 "$SHARK" repro --core "$BATS_FILE_TMPDIR/core.c" --timeout 0.1 "$artifact"
}

shrinks() {
    run target -minimize_crash=1 -runs="$1" -exact_artifact_path=smaller "$ROOT/corpus/examples/detour.in"
    (($(wc -c <smaller) < $(wc -c <"$ROOT/corpus/examples/detour.in")))
    run ! target smaller
}

@test "it is one program, which repeats itself and runs the committed boards with no seeds given" {
    [[ $(find "$BATS_FILE_TMPDIR" -maxdepth 1 -name 'shark_fuzzer*' -executable | wc -l) == 1 ]]
    unzip -l "$BATS_FILE_TMPDIR/shark_fuzzer_seed_corpus.zip" | grep -q " $(find "$ROOT/corpus" -name '*.in' | wc -l) files"
    for copy in first second; do
        mkdir $copy
        target -runs=20000 $copy
    done
    diff -r first second
    FAULT=wrong_on_the_detour run ! target -runs=1000
    cmp <(tr -s ' \n' ' ' <"$EXAMPLES/detour.in") crash-*
}

@test "a committed board that is longer than -max_len holds back no other" {
    FAULT=wrong_on_the_detour run ! target -runs=1000 -max_len=30
    cmp <(tr -s ' \n' ' ' <"$EXAMPLES/detour.in") crash-*
}

@test "under the other sanitizers, it passes ClusterFuzzLite's check of a build" {
    for sanitizer in undefined memory; do
        "$ROOT/tests/bare_target.sh" "$ROOT/core/solve.c" . $sanitizer
        objdump -dC shark_fuzzer >code
        run -1 grep -E 'callq? .*<__asan' code
        grep -qE "callq? .*<__${sanitizer:0:1}b?san" code
        ./shark_fuzzer -seed=1 -runs=1000
    done
}

@test "a right core whose bounds checks guard a table is not accused" {
    echo "#include \"$ROOT/tests/faults/lookups.c\"" >core.c
    "$ROOT/tests/bare_target.sh" core.c .
    ./shark_fuzzer -seed=1 -runs=1000
}

@test "a mismatch" {
    leaves_an_artifact mismatch crash
    shrinks 300
}

@test "a sanitizer's report" {
    leaves_an_artifact overflow crash
    shrinks 300
}

@test "a leak" {
    leaves_an_artifact leak crash
    says memory-leak
    shrinks 300
}

@test "a hang" {
    leaves_an_artifact hang timeout
}

@test "too much memory" {
    leaves_an_artifact memory_at_once oom
    shrinks 300
}

@test "a fault that only the search reaches" {
    leaves_an_artifact wrong_after_many_legs_of_3 crash
}

@test "-merge=1 drops the failing boards, and -fork saves one" {
    export FAULT=mismatch
    mkdir boards && cp "$EXAMPLES"/*.in boards
    run -0 target -merge=1 empty boards
    target empty/*
    rm -f crash-*
    run ! target -fork=1 -runs=5000000 empty
    run ! target crash-*
}

@test "under a bare afl-fuzz, the crash lands in crashes/" {
    echo '2 9 1 0 0' >empty/seed
    export FAULT=mismatch
    run -0 env -u ASAN_OPTIONS -u UBSAN_OPTIONS AFL_NO_UI=1 AFL_NO_AFFINITY=1 AFL_SKIP_CPUFREQ=1 AFL_BENCH_UNTIL_CRASH=1 \
        AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 afl-fuzz -i empty -o out -V 600 -- "$BATS_FILE_TMPDIR/afl_fuzzer"
    crashes=(out/default/crashes/id*)
    run ! "$BATS_FILE_TMPDIR/afl_fuzzer" "${crashes[0]}"
    run -1 "$SHARK" repro --core "$BATS_FILE_TMPDIR/core.c" "${crashes[0]}"
}
