#!/usr/bin/env bats
# solve, explain, gen, repro, and what all commands share.
load helpers

@test "every command has help with an example, and there is a version" {
    for name in solve explain fuzz repro shrink corpus mutants locate bench gen "corpus merge"; do
        # shellcheck disable=SC2086 # the last name is two words
        run -0 "$SHARK" $name --help
        says Example
    done
    run -0 "$SHARK" --version
    [[ $output =~ ^sharkfuzz\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
}

@test "a mistake in usage is exit 2, with its cause" {
    while IFS='|' read -r arguments cause; do
        # shellcheck disable=SC2086
        run -2 "$SHARK" $arguments
        says "$cause"
    done <<'CASES'
|Usage
fizz|unknown command 'fizz'
fuzz --tim3 5|unknown option --tim3
fuzz --time|--time needs a value
fuzz --time 0|above 0
fuzz --time 5d|not '5d'
fuzz --core nowhere.c|no such core: nowhere.c
mutants --core nowhere.c|no such core
fuzz --jobs -1|from 1 to 256
fuzz --engine honggfuzz|libfuzzer, afl or both
fuzz --sanitizer thread|address or memory
repro|an argument is missing
solve a b|unexpected argument 'b'
corpus tidy|add, merge, prune, refresh or stats
corpus add|at least one PATH
fuzz --runs 0|whole number
repro --compiler tcc x|gcc or clang
bench --core a.c --max-slowdown x|a ratio above 0
gen --seed x|whole number
CASES
}

@test "solve prints the total alone, from a file of any name or from standard input" {
    sed 's/$/\r/' "$EXAMPLES/detour.in" | iconv -f UTF-8 -t UTF-16 >"-예제 [1].dat"
    run -0 "$SHARK" solve -- "-예제 [1].dat"
    [[ $output == 6 ]]
    run -0 "$SHARK" solve <"$EXAMPLES/detour.in"
    [[ $output == 6 ]]
}

@test "bad input names the file, the line and the cause" {
    printf '2\n9 1\n0 7\n' >bad.in
    for name in solve explain repro shrink; do
        run -2 "$SHARK" "$name" bad.in
        says "bad.in:3: a cell is 7"
    done
    run -2 "$SHARK" solve missing.in
    says "missing.in: No such file"
    run -2 timeout 10 "$SHARK" solve /dev/zero
    says "over 1 MiB"
}

@test "output that cannot be written is not a success" {
    # shellcheck disable=SC2016
    run -2 sh -c '"$0" solve "$1" >/dev/full' "$SHARK" "$EXAMPLES/detour.in"
}

@test "explain tells meals, growth, time and the ending" {
    run -0 "$SHARK" explain "$EXAMPLES/walled-in-until-growth.in"
    says "     2    3    1     1      3     4  grows to size 3"
    says "ends at time 6, with the shark at size 3: the 2 fish left are too big"
    run -0 "$SHARK" explain "$EXAMPLES/walled-in-for-good.in"
    says "1 edible fish is walled in"
}

@test "colour needs a terminal, and yields to NO_COLOR" {
    export TERM=xterm
    command=$(printf '%q ' "$SHARK" explain "$EXAMPLES/detour.in")
    run -0 script -qec "$command" /dev/null
    says $'\033['
    run -0 script -qec "NO_COLOR=1 $command" /dev/null
    [[ $output != *$'\033'* ]]
    run -0 bash -c "$command"
    [[ $output != *$'\033'* ]]
}

@test "the picture is well-formed, and has a leg for each meal" {
    run -0 "$SHARK" explain "$EXAMPLES/full-board-of-food.in" --svg game.svg
    xmllint --noout game.svg
    [[ $(grep -c '<polyline' game.svg) == 399 ]]
    cp "$EXAMPLES/detour.in" .
    run -2 "$SHARK" explain detour.in --svg ./detour.in
    cmp detour.in "$EXAMPLES/detour.in"
}

@test "gen depends on the seed alone, and its shark eats" {
    for seed in $(seq 30); do
        "$SHARK" gen --seed "$seed" >"$seed.in"
        "$SHARK" gen "$seed" | cmp - "$seed.in"
        (($("$SHARK" solve "$seed.in") > 0))
    done
    (($(sha256sum ./*.in | cut -c 1-64 | sort -u | wc -l) >= 29))
    [[ $("$SHARK" gen 1 2) == "$("$SHARK" gen 1 2)" && $("$SHARK" gen 1 2) != "$("$SHARK" gen 1 3)" ]]
}

@test "repro passes the committed corpus, and counts all of it" {
    run -0 "$SHARK" repro "$ROOT/corpus"
    says "Replayed $(find "$ROOT/corpus" -name '*.in' | wc -l) boards"
}

@test "repro of nothing is exit 2" {
    echo notes >empty/README.md
    run -2 "$SHARK" repro empty "$EXAMPLES"
    says "no boards in empty"
}

@test "repro checks a stored answer, however it was saved" {
    cp "$EXAMPLES/detour.in" .
    printf '6\r\n' | iconv -f UTF-8 -t UTF-16 >detour.out
    run -0 "$SHARK" repro detour.in
    for encoding in UTF-16LE UTF-16BE; do
        printf 399 | iconv -t $encoding >full.out
        cp "$EXAMPLES/full-board-of-food.in" full.in
        run -0 "$SHARK" repro full.in
    done
    echo 7 >detour.out
    run -1 "$SHARK" repro detour.in
    says "the .out file says 7, but both solvers give 6"
    echo six >detour.out
    run -2 "$SHARK" repro detour.in
}

@test "the usual names of answer files are answers" {
    for pair in 1.in:1.ans input1.txt:output1.txt a:a.a in/7.txt:out/7.txt inputs/input1.txt:outputs/output1.txt; do
        rm -rf cases kept && mkdir -p cases/{in,out,inputs,outputs}
        cp "$EXAMPLES/detour.in" "cases/${pair%:*}"
        echo 7 >"cases/${pair#*:}"
        run -1 "$SHARK" repro cases
        says "Replayed 1 board:"
        "$SHARK" corpus add --corpus kept cases
        [[ $(cat kept/regressions/*.out) == 6 ]]
    done
}

@test "an artifact that holds one number is no answer, whatever its folder is called" {
    for folder in out expected; do
        mkdir $folder
        cp "$EXAMPLES/no-fish.in" $folder
        printf 7 >$folder/crash-1
        run -0 "$SHARK" repro $folder
        says "Replayed 2 boards"
    done
}

@test "repro says when it decoded an artifact, and never decodes a .txt" {
    head -c 100 "$SHARK" | tee 1bad >bytes.txt
    run -0 "$SHARK" repro 1bad
    says "decoded as a raw artifact"
    run -0 "$SHARK" explain 1bad
    says "decoded as a raw artifact"
    run -2 "$SHARK" repro bytes.txt
}

@test "shrink of a passing board prints no board" {
    run -0 --separate-stderr "$SHARK" shrink "$EXAMPLES/detour.in"
    [[ -z $output ]]
}

@test "a pipe in a folder never blocks" {
    cp "$EXAMPLES/detour.in" empty
    mkfifo empty/pipe
    run -0 timeout 60 "$SHARK" repro empty
    says "Skipped empty/pipe"
    mkfifo empty/detour.out
    run -2 timeout 60 "$SHARK" repro empty
}

@test "the include lint refuses the wrong way, a private header and a circle" {
    mkdir -p cli fuzz/game harness/{cores,os}
    touch harness/cores/object.h harness/os/text.h
    echo '#include "cores/object.h"' >cli/main.c
    run -1 "$BUILD/tests/lint-includes" cli/main.c
    says private
    for case in 'os/text.h:wrong way' 'game/b.h:circle'; do
        echo "#include \"${case%:*}\"" >fuzz/game/a.h
        echo '#include "game/a.h"' >fuzz/game/b.h
        run -1 "$BUILD/tests/lint-includes" fuzz/game/a.h
        says "${case#*:}"
    done
    echo '#include <stdio.h>' >fuzz/game/a.h
    "$BUILD/tests/lint-includes" fuzz/game/b.h
}

@test "the call lint refuses files that call each other" {
    echo 'int two(void); int one(void) { return two(); }' >one.c
    echo 'int one(void); int two(void) { return one(); }' >two.c
    cc -c one.c two.c
    run ! "$ROOT/tests/lint/calls.sh" one.o two.o
    says "loop"
    echo 'int two(void) { return 2; }' | cc -c -x c - -o two.o
    "$ROOT/tests/lint/calls.sh" one.o two.o
}
