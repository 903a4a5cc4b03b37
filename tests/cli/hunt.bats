#!/usr/bin/env bats
# A hunt of each kind of program, and of named boards.
load helpers

@test "right solutions in the common languages are cleared, without a claim of proof" {
    for file in solution.c solution.cpp solution.py solution.js Main.java; do
        run -0 "$SHARK" hunt --runs 100 --jobs 1 --corpus "$EXAMPLES" --out out "$ROOT/tests/solutions/$file"
        says "not proof"
        summary_has '.executions == 100 and .findings == [] and .warm and .slowest_seconds > 0 and .peak_memory_mb > 0'
    done
    [[ -z $(ls "$TMPDIR") ]]
}

@test "--runs counts the boards of all jobs, and a hunt that cannot start leaves no clean summary" {
    run -0 "$SHARK" hunt --runs 777 --jobs 3 --corpus "$EXAMPLES" --out out "$ROOT/tests/solutions/solution.c"
    summary_has '.executions == 777'
    run -2 "$SHARK" hunt --out out missing.py
    summary_has '.result == "error"'
    run -2 "$SHARK" hunt
    says "one source file"
}

@test "a Java program's peak memory is its own" {
    solution_as Main.java Main.java 's/System.out.println(total);/byte[] big = new byte[300 << 20]; Arrays.fill(big, (byte)1); System.out.println(total * big[99]);/'
    cp "$EXAMPLES/detour.in" empty
    run -0 "$SHARK" hunt --runs 1 --jobs 1 --corpus empty --out out Main.java
    summary_has '.peak_memory_mb > 300'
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

@test "every --corpus and --also-corpus is read" {
    cp "$EXAMPLES/detour.in" empty
    run -0 "$SHARK" hunt --runs 1 --corpus empty --corpus "$FAULTS/witnesses" --also-corpus "$EXAMPLES" "$ROOT/tests/solutions/solution.c"
    says "all $(find empty "$FAULTS/witnesses" "$EXAMPLES" -name '*.in' | wc -l) of the corpus"
}

@test "colour does not spoil an answer or a traceback" {
    export FORCE_COLOR=1
    run -0 "$SHARK" hunt --board "$EXAMPLES/detour.in" "$ROOT/tests/solutions/solution.js"
    echo 'print([][0])' >raises.py
    run -1 "$SHARK" hunt --out out raises.py
    summary_has '.findings[0].place == "raises.py:1"'
}

@test "the default number of jobs follows the affinity mask" {
    # shellcheck disable=SC2016 # the command's own shell expands these
    run -1 taskset -c 0 "$SHARK" hunt --corpus "$EXAMPLES" -- sh -c 'mkdir lock || touch crowded; sleep 0.05; rmdir lock; echo 0'
    [[ ! -e crowded ]]
}
