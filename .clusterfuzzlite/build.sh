#!/usr/bin/env bash
# Builds the targets with ClusterFuzzLite's compilers and flags. It starts in the checkout.
# shark_fuzzer runs its search in two programs beside it: see fuzz/driver/searchers.h.
set -euo pipefail
read -ra c_flags <<<"$CFLAGS"
read -ra link_flags <<<"$CXXFLAGS"
read -ra engine <<<"$LIB_FUZZING_ENGINE"
read -ra glib < <(pkg-config --cflags --libs glib-2.0)

c_flags+=(-D_GNU_SOURCE -Icore -Ireference -Ifuzz)
no_feedback=(-fno-sanitize=fuzzer-no-link)
no_sanitizer=("${no_feedback[@]}" -fno-sanitize=all)

board_text=(core/{board,parse,scanner}.c)
harness=("${board_text[@]}" reference/*.c fuzz/{compare,decode,records,sequence}.c
    fuzz/{game,sites}/*.c fuzz/driver/{call_core,guard,job}.c)
for file in fuzz/search/*.c; do
    [[ $file == */smaller.c ]] || harness+=("$file")
done
target=(fuzz/entry.c fuzz/driver/{feedback,searchers,next_input,libfuzzer_mutator}.c)
searcher=(fuzz/driver/{probe,profile,search_process,own_sites,fork_server}.c)

# join_objects NAME FLAGS_AND_SOURCES... makes $WORK/NAME.o.
join_objects() {
    local word flags=() objects=()
    for word in "${@:2}"; do
        if [[ $word == -* ]]; then
            flags+=("$word")
        else
            objects+=("$WORK/$1-${#objects[@]}.o")
            "$CC" "${c_flags[@]}" -O2 "${flags[@]}" -c "$word" -o "${objects[-1]}"
        fi
    done
    ld -r --force-group-allocation "${objects[@]}" -o "$WORK/$1.o"
}

# The same for the core, of which only shark_solve stays visible.
build_core() {
    join_objects "$@"
    objcopy --keep-global-symbol=shark_solve "$WORK/$1.o"
}

# build_harness NAME FLAGS...
build_harness() {
    join_objects "harness-$1" -std=c11 "${@:2}" "${harness[@]}"
    join_objects "searcher-$1" -std=c11 "${@:2}" "${searcher[@]}"
}

# The harness runs at full speed, except under MSan, which must see every write.
build_harness plain "${no_sanitizer[@]}"
kind=plain harness_flags=("${no_sanitizer[@]}")
if [[ $CFLAGS == *sanitize=memory* ]]; then
    kind=memory harness_flags=("${no_feedback[@]}")
    build_harness memory "${harness_flags[@]}"
fi

# The engine sees the edges of the core and of the features. Optimization could merge the latter.
build_core core core/solve.c
join_objects target -std=c11 "${harness_flags[@]}" "${target[@]}"
join_objects edges -O0 -fno-sanitize-coverage=trace-cmp fuzz/driver/feature_edges.c
"$CXX" "${link_flags[@]}" "$WORK"/{core,target,edges,"harness-$kind"}.o "${engine[@]}" -lm \
    -o "$OUT/shark_fuzzer"

build_core sanitized "${no_feedback[@]}" core/solve.c
"$CXX" "${link_flags[@]}" "${no_feedback[@]}" "$WORK"/{sanitized,{searcher,harness}-"$kind"}.o -lm \
    -o "$OUT/shark_fuzzer.sanitized"

# These are the steps of compile_with_sites in harness/build/compile.c.
"$CC" -Ifuzz -Iharness harness/build/{add_sites_main,instrument,llvm_text,two_bodies}.c \
    "${glib[@]}" -lm -o "$WORK/add-sites"
"$CC" "${c_flags[@]}" "${no_sanitizer[@]}" -O2 -DSHARK_INSTRUMENTED -include fuzz/sites/hooks.h \
    -S -emit-llvm -Xclang -disable-llvm-passes core/solve.c -o "$WORK/written.ll"
"$CC" -O0 -w -S -emit-llvm "$WORK/written.ll" -o "$WORK/sites.ll"
"$WORK/add-sites" "$WORK/sites.ll"
build_core instrumented "${no_sanitizer[@]}" -w "$WORK/sites.ll"
"$CXX" "${link_flags[@]}" "${no_sanitizer[@]}" "$WORK"/{instrumented,{searcher,harness}-plain}.o -lm \
    -o "$OUT/shark_fuzzer.instrumented"

join_objects parser -std=c11 "${board_text[@]}" fuzz/driver/parser_entry.c
"$CXX" "${link_flags[@]}" "$WORK/parser.o" "${engine[@]}" -o "$OUT/parser_fuzzer"

for name in shark_fuzzer parser_fuzzer; do
    rm -f "$OUT/${name}_seed_corpus.zip"
    zip -qr "$OUT/${name}_seed_corpus.zip" corpus -i '*.in'
done
