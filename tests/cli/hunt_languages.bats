#!/usr/bin/env bats
# The rarer languages: a right solution is cleared, and a wrong one named.
load helpers

is_judged() {
    run -0 "$SHARK" hunt --runs 50 --jobs 1 --corpus "$EXAMPLES" "${@:2}" "$ROOT/tests/solutions/$1"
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

@test "Kotlin: a main with arguments beside another" {
    solution_as solution.kt two.kt "\$a class Other { companion object { @JvmStatic fun main(words: Array<String>) {} } }"
    run -0 "$SHARK" hunt --board "$EXAMPLES/detour.in" two.kt
}

@test "Kotlin: a compiler that is too old" {
    kotlinc -version 2>&1 | grep -q 'kotlinc-jvm 1\.[0-7]\b' || skip "this kotlinc is new enough"
    solution_as solution.kt new.kt 's/1 until size/1..<size/'
    run -2 "$SHARK" hunt new.kt
    says "The compiler is the cause"
}

@test "Go builds where HOME is read-only" {
    # shellcheck disable=SC2016 # the inner shell expands these
    on_disk ro 'HOME=$PWD/disk XDG_CACHE_HOME= "$SHARK" hunt --board "$ROOT/corpus/examples/detour.in" "$ROOT/tests/solutions/solution.go"'
    ((status == 0))
}
