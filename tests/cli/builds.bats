#!/usr/bin/env bats
# What is tested is what is there now.
load helpers

passes_then_fails_after() {
    local change=$1
    shift
    run -0 "$SHARK" repro --core core.c "$@" "$EXAMPLES/detour.in"
    eval "$change"
    run -1 "$SHARK" repro --core core.c "$@" "$EXAMPLES/detour.in"
}

library_with() {
    echo "int extra(void) { return $1; }" | cc -fPIC -c -x c - -o extra.o
    ar rcs libextra.a extra.o
}

@test "a changed library is a new build" {
    library_with 0
    core_with 'int extra(void);' 'total += extra();'
    passes_then_fails_after 'library_with 1' --cflags '-L. -lextra'
}

@test "a changed .incbin file is a new build" {
    printf 0 >extra.bin
    core_with 'extern const char extra[];' "total += extra[0] - '0';"
    printf '%s\n' '__asm__(".pushsection .rodata\nextra: .incbin \"extra.bin\"\n.popsection");' >>core.c
    passes_then_fails_after 'printf 1 >extra.bin'
}

@test "the cache drops what a killed run left and what is over its size, and nothing else" {
    export XDG_CACHE_HOME=$PWD/cache
    mkdir -p cache/sharkfuzz/making-a1b2c3
    old=cache/sharkfuzz/0123456789abcdef0123-probe-address
    truncate -s 600M $old cache/sharkfuzz/mine
    touch -d 2001-01-01 $old
    "$SHARK" repro --core "$FAULTS/heap.c" "$EXAMPLES/detour.in"
    [[ ! -e $old && -e cache/sharkfuzz/mine && -z $(find cache -name 'making-*') ]]
}

@test "every --corpus and --also-corpus is read, by fuzz and by hunt" {
    mkdir first
    cp "$EXAMPLES/detour.in" first
    echo 5 >first/detour.out
    run -1 "$SHARK" fuzz --corpus first --corpus empty --out a
    run -1 "$SHARK" fuzz --also-corpus first --out b
    summary_has '.findings[0].kind == "stale-answer"' b
    run -0 "$SHARK" hunt --time 0.1 --corpus first --corpus empty --also-corpus "$FAULTS/witnesses" "$ROOT/tests/solutions/solution.c"
    says "all $(($(find "$FAULTS/witnesses" -name '*.in' | wc -l) + 1)) of the corpus"
}

@test "a campaign says so when its sites cannot be placed, and prune then removes nothing" {
    core_with $'\n#ifdef SHARK_INSTRUMENTED\n#error no sites\n#endif'
    core_is_cleared --engine libfuzzer
    says "cannot follow the core's own numbers"
    summary_has '.sites == 0 and (.limitations | length) == 1'
    mkdir kept
    cp -r "$EXAMPLES" kept/generated
    run -2 "$SHARK" corpus prune --corpus kept --core core.c
    diff -r kept/generated "$EXAMPLES"
}
