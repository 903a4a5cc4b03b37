#!/usr/bin/env bats
# scripts/, and the build that ClusterFuzzLite runs.
load helpers

teardown() {
    find "$BUILD/cores" -maxdepth 1 -name 'my-core*' -exec rm -r {} + 2>/dev/null || true
}

@test "scripts/fuzz --core takes any name, tolerates warnings, and follows edits" {
    core="my core; 상어.c"
    sed 's/int meals = 0;/int meals = 0, unused;/; s/total += next.distance/total += next.distance % 4/' \
        "$ROOT/core/solve.c" >"$core"
    run -1 "$ROOT/scripts/fuzz" --core "$core" --out out
    rerun_printed
    run -0 "$SHARK" repro out/findings

    cp "$ROOT/core/solve.c" "$core"
    touch -d 2001-01-01 "$core"
    run -0 "$ROOT/scripts/fuzz" --core "$core" --time 1 --corpus empty --out out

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
}

@test "ClusterFuzzLite's build gives targets that run their seed archives" {
    mkdir out scratch
    flags="-O1 -g -fsanitize=address -fsanitize=fuzzer-no-link"
    env -C "$ROOT" CC=clang CXX=clang++ CFLAGS="$flags" CXXFLAGS="$flags" OUT="$PWD/out" \
        WORK="$PWD/scratch" LIB_FUZZING_ENGINE=-fsanitize=fuzzer .clusterfuzzlite/build.sh
    for target in shark_fuzzer parser_fuzzer; do
        unzip -q -d $target out/${target}_seed_corpus.zip
        run -0 setarch -R out/$target -runs=600 -seed=1 $target
        says "$(find "$ROOT/corpus" -name '*.in' | wc -l) files found"
    done
}
