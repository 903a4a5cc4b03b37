#!/usr/bin/env bash
# Usage: tests/bare_target.sh CORE FOLDER [SANITIZER]
# Runs ClusterFuzzLite's build around that core, and leaves the target in the folder. $CHECKOUT may
# name another checkout to build from.
set -euo pipefail
root=${CHECKOUT:-$(cd "$(dirname "$0")/.." && pwd -P)}
out=$(realpath "$2")

mkdir -p "$out/checkout" "$out/work"
cp -rp "$root/core" "$out/checkout"
cp "$1" "$out/checkout/core/solve.c"
ln -sf "$root"/{CMakeLists.txt,cmake,reference,fuzz,harness,corpus} "$out/checkout"
flags="-O1 -g -fsanitize=${3-address} -fsanitize=fuzzer-no-link"
[[ ${3-} != memory ]] || flags+=" -fsanitize-memory-track-origins" # as OSS-Fuzz has it
env -C "$out/checkout" CC=clang CXX=clang++ CFLAGS="$flags" CXXFLAGS="$flags" OUT="$out" \
    WORK="$out/work" LIB_FUZZING_ENGINE=-fsanitize=fuzzer "$root/.clusterfuzzlite/build.sh"
