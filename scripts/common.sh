# shellcheck shell=bash
# Shared by the scripts: where things are, installing packages, and running a step quietly.
set -euo pipefail

root=$(cd -P "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

fail() {
    printf '%s\n' "$@" >&2
    exit 2
}

# A script's help is the comment at its top.
for argument in "$@"; do
    if [[ $argument == --help || $argument == -h ]]; then
        sed -n '2,/^[^#]/{/shellcheck/d;s/^# \?//p}' "$0"
        exit 0
    fi
done

is_present() {
    case $1 in
    /*) [[ -e $1 ]] ;;
    *.pc) pkg-config --exists "${1%.pc}" 2>/dev/null ;;
    *.h) cc -E -include "$1" - </dev/null >/dev/null 2>&1 ;;
    llvm-headers) [[ -e $(dirname "$(realpath "$(command -v clang)")")/../include/llvm-c/Core.h ]] ;;
    runtime-of-*) compgen -G "$("${1#runtime-of-}" -print-resource-dir 2>/dev/null)/lib/*/libclang_rt.asan*" >/dev/null ;;
    *) command -v "$1" >/dev/null ;;
    esac
}

# Installs what is missing. Each argument is PACKAGE:PROOF, where the proof is a path, a command, a
# header, a pkg-config file, LLVM's headers or a compiler's sanitizer runtime that the package brings.
need() {
    local entry missing=() as_root=()
    for entry in "$@"; do
        is_present "${entry#*:}" || missing+=("${entry%%:*}")
    done
    ((${#missing[@]})) || return 0

    command -v apt-get >/dev/null ||
        fail "Missing: ${missing[*]} (as Debian names them). Install them and run this again."
    if ((EUID != 0)); then
        command -v sudo >/dev/null ||
            fail "Missing: ${missing[*]}. As root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    echo "Installing Debian packages: ${missing[*]}" >&2
    # One unreachable source fails the update, and need not stop the install.
    "${as_root[@]}" apt-get update -qq >&2 || true
    # Where there is no such package, clang brings the runtime.
    apt-cache show libclang-rt-dev >/dev/null 2>&1 || missing=("${missing[@]/libclang-rt-dev/clang}")
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${missing[@]}"
}

need_build_tools() {
    need gcc:cc libc6-dev:stdio.h cmake:cmake ninja-build:ninja libjansson-dev:jansson.h \
        pkgconf:pkg-config libglib2.0-dev:glib-2.0.pc g++:g++ \
        clang:clang libclang-rt-dev:runtime-of-clang llvm:llvm-symbolizer afl++:afl-clang-fast
    need "llvm-$(clang -dumpversion | cut -d . -f 1)-dev:llvm-headers"
    # AFL++ may be built on another version of clang than the default one.
    need "libclang-rt-$(afl-clang-fast -dumpversion | cut -d . -f 1)-dev:runtime-of-afl-clang-fast"
}

need_languages() {
    need python3:python3 default-jdk-headless:javac nodejs:node
}

need_rarer_languages() {
    need pypy3:pypy3 rustc:rustc golang-go:go kotlin:kotlinc mono-mcs:mcs
}

need_newest_clang() {
    local version
    command -v apt-cache >/dev/null || return 0
    version=$(apt-cache pkgnames clang- | sed -n 's/^clang-\([0-9]*\)$/\1/p' | sort -n | tail -n 1)
    need "clang-$version:clang-$version" "llvm-$version-dev:/usr/lib/llvm-$version/include/llvm-c/Core.h"
}

# For a program that Debian lacks. Where there is no micromamba, whatever needs it says so.
want_from_conda_forge() {
    PATH=$PATH:$build/tools/$1/bin
    if ! command -v "$1" >/dev/null && command -v micromamba >/dev/null; then
        echo "Installing $1 from conda-forge into build/tools" >&2
        quietly micromamba create --yes --prefix "$build/tools/$1" --override-channels -c conda-forge "$1"
    fi
}

# Shows a step's output only if it fails, and then exits with 2: nothing was tested.
quietly() {
    local output
    output=$("$@" 2>&1) || fail "$output" "Failed: $*"
}

# Runs a build step quietly, and never two at once in this checkout.
build_step() {
    mkdir -p "$build"
    quietly flock "$build/.lock" "$@"
}

# Sorts arguments into `cores` (the files of --core), `cflags`, `core_options` (those two as the
# program takes them) and `others`.
# shellcheck disable=SC2034 # the scripts use them
read_core_options() {
    cores=() cflags='' core_options=() others=()
    while (($#)); do
        case $1 in
        --core=* | --cflags=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
        --core | --cflags)
            (($# > 1)) || fail "$1 needs a value"
            if [[ $1 == --cflags ]]; then
                cflags=$2
            else
                [[ -f $2 ]] || fail "No such core: $2"
                cores+=("$(realpath -- "$2")")
            fi
            core_options+=("$1" "$2")
            shift
            ;;
        *) others+=("$1") ;;
        esac
        shift
    done
}
