#!/usr/bin/env bats
# The installed program and library.
load helpers

setup_file() {
    export PACKAGES=$BATS_FILE_TMPDIR/packages
    cpack --config "$BUILD/CPackConfig.cmake" -B "$PACKAGES"
}

works_from() {
    local program=$1/bin/sharkfuzz
    [[ -z $(find "$1" -type l) ]]
    run -0 "$program" fuzz "${BRIEF[@]}" --corpus "$EXAMPLES"
    run -0 "$program" repro "$1/share/sharkfuzz/corpus"
    if has_judge; then
        solution_as solution.py wrong.py 's/min(edible)/max(edible)/'
        run -1 "$program" hunt --board "$EXAMPLES" wrong.py
    fi
    run -2 "$program" corpus prune
    says "name your own with --corpus"
}

@test "an install can be moved, and needs nothing from the checkout" {
    cmake --install "$BUILD" --prefix "$PWD/first"
    mv first "moved away"
    works_from "$PWD/moved away"
    unshare -rm true 2>/dev/null || skip "this machine allows no private mounts"
    cp "$FAULTS/heap.c" .
    # shellcheck disable=SC2016
    run -0 env -u XDG_CACHE_HOME HOME="$PWD" unshare -rm sh -c \
        'mount -t tmpfs none "$0" && "$1" fuzz --runs 999 --core heap.c --out own' \
        "$ROOT" "moved away/bin/sharkfuzz"
    summary_has '.coverage.lines > 0 and .sites > 0' own
    summary_has '.coverage.lines > 0' sharkfuzz-out
}

@test "an install runs its own core with no compiler, until that source is changed" {
    cmake --install "$BUILD" --prefix "$PWD/prefix"
    export XDG_CACHE_HOME=$PWD/cache
    run -0 env PATH="$PWD/empty" prefix/bin/sharkfuzz fuzz "${BRIEF[@]}" --engine libfuzzer --corpus "$EXAMPLES"
    sed -i 's/return total;/return total + 1;/' prefix/share/sharkfuzz/core/solve.c
    run -1 prefix/bin/sharkfuzz repro "$EXAMPLES/detour.in"
}

@test "the .deb declares its dependencies, and the archive has the same files" {
    run -0 dpkg-deb --field "$PACKAGES"/*.deb Depends
    says "afl++ (>= "
    says "libjansson"
    says "libglib2.0"
    lintian --fail-on error "$PACKAGES"/*.deb
    dpkg-deb --extract "$PACKAGES"/*.deb unpacked
    tar -xf "$PACKAGES"/*.tar.gz --strip-components 1 -C empty
    diff -r empty unpacked/usr
    works_from "$PWD/unpacked/usr"
}

@test "an outside project links the library, through CMake and through pkg-config" {
    cmake --install "$BUILD" --prefix "$PWD/prefix"
    cmake -S "$ROOT/tests/outside" -B outside -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix"
    cmake --build outside
    [[ $(outside/outside) == 6 ]]
    run -0 ctest --test-dir outside
    says "0 tests failed out of 4"
    cmake -B outside -S "$ROOT/tests/outside" -DFAULT=PATTERN_ENTRY
    run ! ctest --test-dir outside -R fast
    says "2 tests failed out of 2"
    summary_has '.findings[0].found_by == "the corpus replay"' outside/fast-campaign
    read -ra flags < <(PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --cflags --libs shark)
    cc "$ROOT/tests/outside/main.c" "${flags[@]}" -o linked
    [[ $(./linked) == 6 ]]
    ar x prefix/lib/libshark.a board.c.o parse.c.o scanner.c.o
    run -1 grep -E 'malloc|calloc| [BbDd] ' <(nm ./*.c.o)
}

@test "bash completes commands, options and their values" {
    # shellcheck source=packaging/completion.bash
    source "$ROOT/packaging/completion.bash"
    for case in "lo:locate" "fuzz --ru:--runs" "fuzz --engine a:afl" "corpus me:merge"; do
        read -ra COMP_WORDS <<<"sharkfuzz ${case%:*}"
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _sharkfuzz "$SHARK"
        [[ ${COMPREPLY[*]} == "${case#*:}" ]]
    done
}

@test "the walk of docs/your-core.md, from the .deb" {
    dpkg-deb --extract "$PACKAGES"/*.deb unpacked
    PATH=$PWD/unpacked/usr/bin:$PATH
    sources=$PWD/unpacked/usr/share/doc/sharkfuzz/example
    cd empty
    # shellcheck disable=SC2016 # Markdown fences
    mapfile -t steps < <(sed -n '/^```sh$/,/^```$/{/^```/!p}' "$ROOT/docs/your-core.md")
    export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@sharkfuzz.invalid
    walked=0
    for step in "${steps[@]//\/usr\/share\/doc\/sharkfuzz\/example/$sources}"; do
        echo "$step"
        expected=0
        [[ $step != *"# exits with 1" ]] || expected=1
        step=${step/ fuzz / fuzz --engine libfuzzer }
        run "-$expected" eval "${step/--time 10m/${BRIEF[*]}}" </dev/null
        case $step in
        *--gdb*) [[ $output =~ \#[0-9]+\ .*find_prey.*search.cpp:[0-9]+ ]] ;;
        *--until-quiet*) [[ $output =~ Coverage\ +[0-9]+\ of.*\ new.*Nearest\ limits ]] ;;
        *mutants*) says "the corpus kills" ;;
        *bench*) says "Over all kinds" ;;
        *) continue ;;
        esac
        walked=$((walked + 1))
    done
    ((walked == 5))
    git ls-files --error-unmatch boards/regressions/*.in
}
