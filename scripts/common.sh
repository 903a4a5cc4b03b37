# shellcheck shell=bash
# Shared by the scripts: where things are, installing packages, and running a step quietly.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$root/build

fail() {
    printf '%s\n' "$@" >&2
    exit 2
}

is_present() {
    case $1 in
    *.h) cc -E -include "$1" - </dev/null >/dev/null 2>&1 ;;
    runtime-of-*) compgen -G "$("${1#runtime-of-}" -print-resource-dir 2>/dev/null)/lib/*/libclang_rt.asan*" >/dev/null ;;
    *) command -v "$1" >/dev/null ;;
    esac
}

# Installs what is missing. Each argument is PACKAGE:PROOF, where the proof is a command, a header
# or a compiler's sanitizer runtime that the package brings.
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
    # Ubuntu 22.04 has no such package: its clang brings the runtime.
    apt-cache show libclang-rt-dev >/dev/null 2>&1 || missing=("${missing[@]/libclang-rt-dev/clang}")
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${missing[@]}"
}

need_build_tools() {
    need gcc:cc libc6-dev:stdio.h cmake:cmake ninja-build:ninja libjansson-dev:jansson.h \
        clang:clang libclang-rt-dev:runtime-of-clang llvm:llvm-symbolizer afl++:afl-clang-fast
    # AFL++ may be built on another version of clang than the default one.
    need "libclang-rt-$(afl-clang-fast -dumpversion | cut -d . -f 1)-dev:runtime-of-afl-clang-fast"
}

need_languages() {
    need g++:g++ python3:python3 default-jdk-headless:javac nodejs:node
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

# The folder that holds the harness around another core.
home_of_core() {
    local name
    name=$(basename -- "$1" .c | LC_ALL=C tr -cs 'A-Za-z0-9' '-' | cut -c 1-40)
    echo "$build/cores/${name#-}$(realpath -- "$1" | sha256sum | cut -c 1-8)"
}
