#!/usr/bin/env bats
# The mistakes that pass the judge's samples are found, shrunk and named.
load helpers

is_named() {
    summary_has ".findings[0].mistake == \"$1\""
}

@test "infinity is 99, in every language" {
    for file in solution.c solution.cpp solution.py Main.java solution.js; do
        solution_as $file $file 's/= 1000/= 99/'
        is_caught wrong-answer 14 $file
        is_named infinity
        says "99 or more steps"
    done
    rerun_printed
    says "expected"
}

@test "infinity is 50, found with no corpus at all" {
    solution_as solution.cpp fifty.cpp 's/= 1000/= 50/'
    is_caught wrong-answer 10 --corpus empty fifty.cpp
}

@test "the nearest fish is chosen by Manhattan distance" {
    solution_as solution.cpp manhattan.cpp 's/make_tuple(steps\[row\]\[col\]/make_tuple(abs(row - shark_row) + abs(col - shark_col)/'
    is_caught wrong-answer 4 manhattan.cpp
    is_named manhattan-choice
}

@test "the 9 stays on the board, and is eaten at size 10" {
    solution_as solution.py mark.py '/# the mark/d' 's/INFINITY) <= size:/INFINITY) in (9, *range(size + 1)):/'
    is_caught wrong-answer 7 mark.py
    is_named mark-is-food
}

@test "the shark's own 9 is food for ever" {
    solution_as solution.cpp mark.cpp 's/\[col\] > 0)$/[col] >= 0)/' 's/^    sea\[shark_row\]\[shark_col\] = 0;$/    sea[shark_row][shark_col] = 9;/' \
        's/^    search();/    sea[shark_row][shark_col] = body > 9 ? 9 : 0; search();/' 's/++eaten == body/++eaten == body \&\& body < 10/'
    is_caught too-slow 7 --timeout 0.5 mark.cpp
    is_named mark-is-food
}

@test "an unreachable fish is waited for" {
    solution_as solution.py wait.py 's/^    print(total)/    while 1 in sea.values():\n        pass\n&/'
    is_caught too-slow 2 --timeout 0.3 wait.py
    is_named unreachable-hang
    says "it was at wait.py:"
    solution_as Main.java Main.java 's/System.out.println/while (Arrays.toString(sea).contains("1")) {}\n&/'
    is_caught too-slow 2 --timeout 1 Main.java
}

@test "an unreachable fish gets a made-up cost, or is lost for good" {
    solution_as solution.cpp cost.cpp 's/ && steps\[row\]\[col\] > 0//'
    is_caught wrong-answer 3 cost.cpp
    solution_as solution.cpp lost.cpp 's/^    if (get<0>(best) == infinity)/    for (int i = 0; i < n * n; i++) if (sea[i \/ n][i % n] < body \&\& steps[i \/ n][i % n] < 0) sea[i \/ n][i % n] = 0;\n&/'
    is_caught wrong-answer 3 lost.cpp
    is_named unreachable-lost
}

@test "one search for each fish is too slow" {
    is_caught too-slow 20 --timeout 0.5 "$ROOT/tests/solutions/search_per_fish.py"
    says "slow and not endless"
}

@test "two cells share a visited key" {
    solution_as Main.java Main.java 's/seen.add(at\[1\] \* n + at\[2\])/seen.add("" + at[1] + at[2])/'
    is_caught wrong-answer 12 Main.java
    is_named joined-digits-key
}

@test "a shark in column 0 is missed" {
    solution_as solution.js column.js 's/^console.log(total)/console.log(input.includes("\\n9 ") ? 0 : total)/'
    is_caught wrong-answer 2 column.js
    is_named column-zero
}

@test "a wrong answer is preferred to slowness" {
    solution_as solution.c both.c 's/= 1000/= 30/' 's/^    printf/    for (volatile int stuck = n == 3; stuck;) {}\n&/'
    is_caught wrong-answer 8 --timeout 0.3 both.c
}

@test "and to a crash, however long the runs between the two are held up" {
    # The naps stand in for a busy machine: the boards before N=20 take 3 s, and little CPU time.
    solution_as solution.c held.c '1i #include <unistd.h>' \
        's/^    printf/    if (n == 2) return 3;\n    if (n == 20) return puts("-1") < 0;\n    usleep(10000);\n&/'
    is_caught wrong-answer 20 held.c
}

@test "--sanitize sees an index out of bounds that leaves the answer right" {
    solution_as solution.cpp bounds.cpp 's/row < 0 || row >= n || col < 0/sea[row][0] == 77 || &/'
    is_caught crash 2 --sanitize bounds.cpp
    rerun_printed
    says "bounds.cpp:"
    run -0 "$SHARK" hunt --runs 1 --out out bounds.cpp
    summary_has '.warnings[0] | test("bounds.cpp:")'
}

# names_each_mistake FILE COMMAND...
names_each_mistake() {
    local name named rule
    [[ $("$BUILD/tests/name-mistake" "$EXAMPLES" "${@:2}" none) == right ]]
    mapfile -t names < <(grep -oP '\] = \{"\K[a-z0-9-]+(?=", (NO_)?RULE)' "$ROOT/judge/mistakes/catalogue.c")
    ((${#names[@]} > 20))
    for name in "${names[@]}"; do
        # The others have every mistake but those that are made with text or show as time.
        [[ $1 == *.py ]] || grep -qF "\"$name\"" "$ROOT/tests/solutions/$1" || continue
        read -r named rule < <("$BUILD/tests/name-mistake" "$ROOT/corpus" "${@:2}" "$name")
        echo "$name: $named, $rule"
        [[ $named == "$name" && ($rule != none || $name == marks-on-pop) ]]
    done
}

@test "each known mistake gets its name and its rule, in Python" {
    names_each_mistake mistaken.py pypy3 "$ROOT/tests/solutions/mistaken.py"
}

@test "most do in Java" {
    javac -d . "$ROOT/tests/solutions/Mistaken.java"
    names_each_mistake Mistaken.java java -XX:TieredStopAtLevel=1 Mistaken
}

@test "and in C++" {
    g++ -std=c++17 -O2 "$ROOT/tests/solutions/mistaken.cpp" -o mistaken
    names_each_mistake mistaken.cpp ./mistaken
}

@test "a C program is steered by its own numbers" {
    # Chance gives about 57 such cells, and no measure of the game counts them.
    solution_as solution.cpp stripes.cpp \
        's/^    while (eat())/    int hits = 0; for (int i = 0; i < n * n; i++) hits += sea[i \/ n][i % n] == i % 7; elapsed += hits > 160;\n&/'
    is_caught wrong-answer 20 stripes.cpp
}

@test "the instrumented build runs many boards in a fork, each from the same memory" {
    solution_as solution.cpp forks.cpp 's/^#include <tuple>/&\n#include <unistd.h>/' \
        's/^int main() {/int runs, wide[1 << 22], *kept = new int;\n&\n#ifdef __clang__\nFILE *log = fopen(getenv("LOG"), "a"); fprintf(log, "%d %d\\n", getpid(), runs++ + (*kept)++ + wide[3 << 20]++); fclose(log);\n#endif/' \
        's/new int;/new int();/'
    LOG=$PWD/log "$SHARK" hunt --time 10m forks.cpp 3>&- &
    # shellcheck disable=SC2016
    eventually awk '++runs[$1] > 100 { found = 1 } END { exit !found }' log
    kill $!
    wait $! || (($? == 130))
    awk '$2 != 0 { exit 1 }' log
}
