#!/usr/bin/env bats
# The installed program and library.
load helpers

works_from() {
    local program=$1/bin/sharkfuzz
    [[ -z $(find "$1" -type l) ]]
    for engine in libfuzzer afl; do
        run -0 "$program" fuzz --engine $engine --time 1
    done
    run -0 "$program" repro "$1/share/sharkfuzz/corpus"
    solution_as solution.py wrong.py 's/min(edible)/max(edible)/'
    run -1 "$program" hunt wrong.py
    run -2 "$program" corpus prune
    says "name your own with --corpus"
}

@test "an install can be moved, and needs nothing from the checkout" {
    cmake --install "$BUILD" --prefix "$PWD/first"
    mv first "moved away"
    works_from "$PWD/moved away"
    if unshare -rm true 2>/dev/null; then
        # shellcheck disable=SC2016
        run -0 unshare -rm sh -c 'mount -t tmpfs none "$0" && "$1" fuzz --time 1' "$ROOT" "moved away/bin/sharkfuzz"
    fi
}

@test "the .deb declares its dependencies and works, and the archive has the same files" {
    cpack --config "$BUILD/CPackConfig.cmake" -B packages
    run -0 dpkg-deb --field packages/*.deb Depends
    says "afl++"
    says "libjansson"
    dpkg-deb --extract packages/*.deb unpacked
    works_from "$PWD/unpacked/usr"
    tar -xf packages/*.tar.gz --strip-components 1 -C empty
    diff -r empty unpacked/usr
}

@test "an outside project links the library, through CMake and through pkg-config" {
    cmake --install "$BUILD" --prefix "$PWD/prefix"
    cmake -S "$ROOT/tests/outside" -B outside -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix"
    cmake --build outside
    [[ $(outside/outside) == 6 ]]
    read -ra flags < <(PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --cflags --libs shark)
    cc "$ROOT/tests/outside/main.c" "${flags[@]}" -o linked
    [[ $(./linked) == 6 ]]
    run -1 grep -E 'malloc|calloc| [BbDd] ' <(nm prefix/lib/libshark.a)
}

@test "bash completes commands, options and their values" {
    # shellcheck source=packaging/completion.bash
    source "$ROOT/packaging/completion.bash"
    for case in "hu:hunt" "hunt --sa:--sanitize" "fuzz --engine a:afl" "corpus me:merge"; do
        read -ra COMP_WORDS <<<"sharkfuzz ${case%:*}"
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _sharkfuzz "$SHARK"
        [[ ${COMPREPLY[*]} == "${case#*:}" ]]
    done
}
