#!/usr/bin/env bash
# Builds the targets with ClusterFuzzLite's compilers and flags. It starts in the checkout.
set -euo pipefail
read -ra c_flags <<<"$CFLAGS"
read -ra link_flags <<<"$CXXFLAGS"
read -ra engine <<<"$LIB_FUZZING_ENGINE"

build_target() {
    local name=$1 file objects=()
    shift
    for file in "$@"; do
        objects+=("$WORK/${file//\//-}.o")
        # Optimization could merge the branches that signal features.
        "$CC" "${c_flags[@]}" -std=c11 -D_GNU_SOURCE -Icore -Ireference -Ifuzz \
            "$([[ $file == */signal.c ]] && echo -O0 || echo -O2)" -c "$file" -o "${objects[-1]}"
    done
    "$CXX" "${link_flags[@]}" "${objects[@]}" "${engine[@]}" -lm -o "$OUT/$name"
    rm -f "$OUT/${name}_seed_corpus.zip"
    zip -qr "$OUT/${name}_seed_corpus.zip" corpus -i '*.in'
}

build_target shark_fuzzer core/*.c reference/*.c fuzz/*.c fuzz/game/*.c fuzz/search/*.c \
    fuzz/target/{ask_core,check,entry,explore,feedback,guard,libfuzzer_mutator,next_input,signal,tally}.c
build_target parser_fuzzer core/{board,parse,scanner}.c fuzz/target/parser_entry.c
