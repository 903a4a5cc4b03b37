#!/usr/bin/env bats
# What is tested is what is there now.
# shellcheck disable=SC2030,SC2031 # each test has its own cache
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

@test "a changed header or flag is a new build" {
    echo '#define EXTRA 1' >extra.h
    core_with $'\n#include "extra.h"' 'total += EXTRA * FACTOR;'
    run -1 "$SHARK" repro --core core.c --cflags -DFACTOR=1 "$EXAMPLES/detour.in"
    run -0 "$SHARK" repro --core core.c --cflags -DFACTOR=0 "$EXAMPLES/detour.in"
    echo '#define EXTRA 0' >extra.h
    run -0 "$SHARK" repro --core core.c --cflags -DFACTOR=1 "$EXAMPLES/detour.in"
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

@test "every --corpus and --also-corpus is read" {
    mkdir first
    cp "$EXAMPLES/detour.in" first
    echo 5 >first/detour.out
    run -1 "$SHARK" fuzz --corpus first --corpus empty --out a
    run -1 "$SHARK" fuzz --also-corpus first --out b
    summary_has '.findings[0].kind == "stale-answer"' b
}

@test "a core that no compiler can build is exit 2, with the cause and no false advice" {
    echo 'not C' >core.c
    run -2 "$SHARK" fuzz --core core.c --out out
    says "core.c:1:1: error"
    never_says --compiler
    echo 'int other(void) { return 0; }' >core.c
    run -2 "$SHARK" repro --core core.c "$EXAMPLES"
    says "shark_solve"
    never_says --compiler
    core_with ''
    echo 'int main(void) { return 0; }' >>core.c
    run -2 "$SHARK" repro --core core.c "$EXAMPLES"
    says "it has a main function"
    never_says --compiler
    run -2 env PATH="$PWD/empty" "$SHARK" repro --core core.c "$EXAMPLES"
    says "install the package clang"
}

@test "a build that fails is exit 2, unless the core is meant for the other compiler" {
    core_with $'\n#ifndef __clang__\n#error clang only\n#endif'
    run -2 "$SHARK" repro --core core.c "$EXAMPLES"
    says "--compiler clang"
    run -2 "$SHARK" fuzz --core core.c --out out
    core_is_cleared --compiler clang
    core_with 'int zero(void) { return 0; }' 'total += zero() + (board->side == 9);'
    run -2 "$SHARK" repro --core core.c "$EXAMPLES"
    says "--compiler gcc"
    run -1 "$SHARK" fuzz --core core.c --compiler gcc "${THOROUGH[@]}" --corpus empty --out out
    rerun_printed
    run -0 "$SHARK" corpus merge --core core.c --compiler gcc --corpus kept "$EXAMPLES"/{detour,no-fish}.in
    run -0 "$SHARK" corpus prune --core core.c --compiler gcc --corpus kept
    [[ -n $(ls kept/generated) ]]
}

@test "tables too large for a target get the medium code model, or else the linker's own error" {
    core_with 'static volatile char table[700 << 20];' 'total += table[board->side << 20];'
    mkdir bin
    # shellcheck disable=SC2016 # the script's own shell expands these
    printf '#!/bin/sh\ncase "$*" in *-mcmodel=medium*) echo "no such code model"; exit 1 ;; esac\nexec %s "$@"\n' "$(command -v gcc)" >bin/gcc
    chmod +x bin/gcc
    run -2 env PATH="$PWD/bin:$PATH" "$SHARK" fuzz --core core.c "${BRIEF[@]}" --engine libfuzzer --corpus empty --out out
    says relocation
    never_says "no such code model"
    core_is_cleared --engine libfuzzer
}

@test "a damaged file in the cache is built again, and a full cache passes no wrong core" {
    export XDG_CACHE_HOME=$PWD/cache
    core_with '' $'\n#ifndef __clang__\ntotal++;\n#endif'
    run -1 "$SHARK" repro --core core.c "$EXAMPLES/detour.in"
    truncate -s 100 cache/sharkfuzz/*
    run -1 "$SHARK" repro --core core.c "$EXAMPLES/detour.in"
    says "gcc -O2"
    # shellcheck disable=SC2016 # the inner shell expands these
    on_disk size=4m 'XDG_CACHE_HOME=$PWD/disk "$SHARK" repro --core core.c "$ROOT/corpus/examples/detour.in"'
    ((status != 0))
}

@test "the same core in another folder comes from the cache" {
    export XDG_CACHE_HOME=$PWD/cache
    core_with ''
    cp core.c empty
    "$SHARK" repro --core core.c "$EXAMPLES/detour.in"
    before=$(ls cache/sharkfuzz)
    env -C empty "$SHARK" repro --core core.c "$EXAMPLES/detour.in"
    [[ $before == "$(ls cache/sharkfuzz)" ]]
}
