#!/usr/bin/env bats
# A hunt of each kind of program, and of named boards.
load helpers

@test "right solutions in the common languages are cleared, without a claim of proof" {
    for file in solution.c solution.cpp solution.py solution.js Main.java; do
        run -0 "$SHARK" hunt --time 0.5 --corpus "$EXAMPLES" --out out "$ROOT/tests/solutions/$file"
        says "not proof"
        summary_has '.executions > 23 and .findings == [] and .warm and .slowest_seconds > 0 and .peak_memory_mb > 0'
    done
    [[ -z $(ls "$TMPDIR") ]]
}

@test "a ready-made command, with words that no shell gets to see" {
    # shellcheck disable=SC2016
    is_caught wrong-answer 2 -- sh -c 'echo 0' '$(touch hacked)'
    rerun_printed
    [[ ! -e hacked ]]
}

@test "a wrong answer is shrunk, named and drawn, with its standard error" {
    solution_as solution.py first.py 's/min(edible)/edible[0]/' 's/^    print(total)/&; print("psst", file=sys.stderr)/'
    is_caught wrong-answer 4 first.py
    summary_has '.findings[0].mistake == "tie-first-met"'
    says psst
    grep -q 'Program (dashed square)' out/findings/*.svg
    legs=$(grep -c '<polyline' out/findings/*.svg)
    says "They part at meal $legs "
    rerun_printed
}

@test "--board takes files and folders, and --language standard input" {
    run -0 "$SHARK" hunt --language python --board "$EXAMPLES"/{detour,no-fish}.in - <"$ROOT/tests/solutions/solution.py"
    says "all 2 boards"
    solution_as solution.py wrong 's/min(edible)/max(edible)/'
    run -1 "$SHARK" hunt --language py --board "$EXAMPLES" wrong
    says "FAIL $EXAMPLES/"
}
