#!/usr/bin/env bash
# Builds the target with ClusterFuzzLite's compilers and flags. It starts in the checkout. All but
# the core comes from the project's own build, and the core's builds are those of a campaign.
set -euo pipefail
read -ra sanitized <<<"$CFLAGS"
read -ra link <<<"$CXXFLAGS $LIB_FUZZING_ENGINE"
driver=libfuzzer
[[ $CFLAGS != *sanitize=memory* ]] || driver=libfuzzer-memory

parts=$WORK/parts/libexec/sharkfuzz
CFLAGS='' cmake -S . -B "$WORK/parts" -DSHARK_WITH_HARNESS=OFF -DCLANG="$(command -v "$CC")"
cmake --build "$WORK/parts" --parallel "$(nproc)" --target part-{sites,$driver,$driver-edges}

# build_core NAME COMPILER FLAGS... MSan's runtime learns from names in the object whether it tracks
# origins, so those stay visible.
build_core() {
    "${@:2}" -g -fPIE -Icore -x c core/solve.c -c -o "$WORK/core-$1.o"
    objcopy --redefine-sym=shark_solve="shark_solve_$1" --wildcard \
        --keep-global-symbol={"shark_solve_$1",'__msan_*'} "$WORK/core-$1.o"
}
# Edges alone are counted, as in a campaign. With all that fuzzer-no-link asks for, the core is
# several times slower, and clang 14 drops a bounds check from a right one.
build_core sanitized "$CC" "${sanitized[@]}" -fno-sanitize=fuzzer-no-link \
    -fsanitize-coverage=inline-8bit-counters,pc-table -Wp,-U_FORTIFY_SOURCE,-UNDEBUG
build_core gcc gcc -O2
build_core clang "$CC" -O2
build_core with_sites "$parts/clang-with-sites" -O2

# ClusterFuzzLite unpacks the seed archive only into an empty corpus, so boards that are committed
# later would never run. The target therefore holds them too.
{
    echo 'const char *const shark_built_in_seeds[] = {'
    find corpus/ -name '*.in' -print0 | sort -z | xargs -0r sed -z 's/[^0-9]\+/ /g; s/.*/"&",/' | tr '\0' '\n'
    echo '0};'
} | "$CC" -fPIE -x c -c - -o "$WORK/seeds.o"

"$CXX" "${link[@]}" "$parts"/drivers/$driver{,-edges}.o "$WORK"/{core-*,seeds}.o -lm \
    -o "$OUT/shark_fuzzer"
rm -f "$OUT/shark_fuzzer_seed_corpus.zip"
zip -qr "$OUT/shark_fuzzer_seed_corpus.zip" corpus -i '*.in'
