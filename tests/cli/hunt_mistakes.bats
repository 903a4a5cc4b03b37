#!/usr/bin/env bats
# Right solutions are cleared, and the mistakes that pass the judge's samples are found and shrunk.
load helpers

# is_caught KIND LARGEST_SIDE HUNT_ARGUMENTS...
is_caught() {
    local kind=$1 side=$2
    shift 2
    run -1 "$SHARK" hunt --seed 1 --time 60 --out out "$@"
    summary_has "[.findings[] | .kind == \"$kind\" and .side <= $side and .reproduced] == [true]"
}

@test "right solutions in every language are cleared, without a claim of proof" {
    for file in solution.c solution.cpp solution.py solution.js Main.java; do
        run -0 "$SHARK" hunt --time 2 --out out "$ROOT/tests/solutions/$file"
        says "not proof"
        summary_has '.executions > 10 and .findings == []'
        [[ $file != *.py && $file != *.java ]] || summary_has .warm
    done
    [[ -z $(ls "$TMPDIR") ]]
}

@test "infinity is 99, in every language" {
    for file in solution.c solution.cpp solution.py Main.java; do
        solution_as $file $file 's/= 1000/= 99/'
        is_caught wrong-answer 14 $file
        says "one leg is"
    done
    # With no warm runner, there may be no time to get to the smallest corpus board.
    solution_as solution.js solution.js 's/= 1000/= 99/'
    is_caught wrong-answer 20 solution.js
    rerun_printed
    says "expected"
}

@test "infinity is 50, found with no corpus at all" {
    solution_as solution.cpp fifty.cpp 's/= 1000/= 50/'
    is_caught wrong-answer 20 --corpus empty fifty.cpp
}

@test "the nearest fish is chosen by Manhattan distance" {
    solution_as solution.cpp manhattan.cpp 's/make_tuple(steps\[row\]\[col\]/make_tuple(abs(row - shark_row) + abs(col - shark_col)/'
    is_caught wrong-answer 4 manhattan.cpp
}

@test "the 9 stays on the board, and is eaten at size 10" {
    solution_as solution.py mark.py '/# the mark/d' 's/INFINITY) <= size:/INFINITY) in (9, *range(size + 1)):/'
    is_caught wrong-answer 7 mark.py
    says "the shark reaches size 10"
}

@test "the shark's own 9 is food for ever" {
    solution_as solution.cpp mark.cpp 's/\[col\] > 0)$/[col] >= 0)/' 's/^    sea\[shark_row\]\[shark_col\] = 0;$/    sea[shark_row][shark_col] = 9;/' \
        's/^    search();/    sea[shark_row][shark_col] = body > 9 ? 9 : 0; search();/' 's/++eaten == body/++eaten == body \&\& body < 10/'
    is_caught too-slow 7 --timeout 0.5 mark.cpp
    says "the shark reaches size 10"
}

@test "an unreachable fish is waited for" {
    solution_as solution.py wait.py 's/^    print(total)/    while 1 in sea.values():\n        pass\n&/'
    is_caught too-slow 2 --timeout 1 wait.py
    says "walled in"
    solution_as Main.java Main.java 's/System.out.println/while (Arrays.toString(sea).contains("1")) {}\n&/'
    is_caught too-slow 2 --timeout 1 Main.java
}

@test "an unreachable fish gets a made-up cost, or is lost for good" {
    solution_as solution.cpp cost.cpp 's/ && steps\[row\]\[col\] > 0//'
    is_caught wrong-answer 3 cost.cpp
    solution_as solution.cpp lost.cpp 's/^    if (get<0>(best) == infinity)/    for (int i = 0; i < n * n; i++) if (sea[i \/ n][i % n] < body \&\& steps[i \/ n][i % n] < 0) sea[i \/ n][i % n] = 0;\n&/'
    is_caught wrong-answer 3 lost.cpp
    says "walled in until the shark grows"
}

@test "one search for each fish is too slow" {
    is_caught too-slow 20 --timeout 1 "$ROOT/tests/solutions/search_per_fish.py"
    says "slow and not endless"
}

@test "two cells share a visited key" {
    solution_as Main.java Main.java 's/seen.add(at\[1\] \* n + at\[2\])/seen.add("" + at[1] + at[2])/'
    is_caught wrong-answer 12 Main.java
}

@test "a shark in column 0 is missed" {
    solution_as solution.js column.js 's/^console.log(total)/console.log(input.includes("\\n9 ") ? 0 : total)/'
    is_caught wrong-answer 2 column.js
    says "leftmost column"
}

@test "a wrong answer is preferred to slowness" {
    solution_as solution.c both.c 's/= 1000/= 30/' 's/^    printf/    for (volatile int stuck = n == 3; stuck;) {}\n&/'
    is_caught wrong-answer 8 both.c
}

@test "--sanitize sees an index out of bounds that leaves the answer right" {
    solution_as solution.cpp bounds.cpp 's/row < 0 || row >= n || col < 0/sea[row][0] == 77 || &/'
    is_caught crash 2 --sanitize bounds.cpp
    rerun_printed
    says "solution.cpp:"
}

@test "a ready-made command, with words that no shell gets to see" {
    # shellcheck disable=SC2016
    is_caught wrong-answer 2 -- sh -c 'echo 0' '$(touch hacked)'
    rerun_printed
    [[ ! -e hacked ]]
}
