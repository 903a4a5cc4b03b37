#!/usr/bin/env bats
# The rarer languages: a right solution is cleared, and a wrong one named.
load helpers

is_judged() {
    run -0 "$SHARK" hunt --time 0.5 --corpus "$EXAMPLES" "${@:2}" "$ROOT/tests/solutions/$1"
    solution_as "$1" "$1" 's/= 1000/= 5/'
    is_caught wrong-answer 4 "${@:2}" "$1"
}

@test "Rust" {
    is_judged solution.rs
    summary_has '.findings[0].mistake == "infinity"'
}

@test "Go" {
    is_judged solution.go
}

@test "Kotlin" {
    is_judged solution.kt
    summary_has .warm
}

@test "C#" {
    is_judged solution.cs
}

@test "PyPy" {
    is_judged solution.py --language pypy
    summary_has .warm
}
