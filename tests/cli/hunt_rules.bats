#!/usr/bin/env bats
# A program whose mistake has no name is told which rule it breaks, or nothing.
load helpers

# breaks RULE LARGEST_SIDE SED_EXPRESSIONS...
breaks() {
    solution_as solution.c wrong.c "${@:3}"
    is_caught wrong-answer "$2" wrong.c
    summary_has ".findings[0] | .mistake == null and .rule == $1"
}

@test "a tie, with its meal marked and both routes drawn" {
    breaks '"tie"' 3 's/steps\[cell\] < (prey < 0 ? FAR : steps\[prey\])/steps[cell] < (prey < 0 ? FAR : steps[prey] + n % 2)/'
    says "It ties with the one at"
    says "<- it goes wrong here"
    grep -q "stroke-dasharray='6 4'" out/findings/*.svg
}

@test "distance, passage and growth" {
    breaks '"distance"' 4 's/total += steps\[shark\]/& + (steps[shark] == 3)/'
    says "Miscounting the steps"
    breaks '"passage"' 4 's/sea\[cell\] > size ||/& (sea[cell] == size \&\& size == 2) ||/'
    says "may swim through a fish of its own size"
    breaks '"growth"' 4 's/++eaten == size/++eaten == size + (size == 3)/'
    says "Growing at another meal"
}

@test "an early end, with the shortest leg that it fails" {
    breaks '"end"' 5 's/(prey < 0 ? FAR : /(prey < 0 ? (n % 2 ? 9 : FAR) : /'
    says "The shortest leg that it failed to swim was 9 steps"
}

@test "with the rule known, the board is far smaller than the first failure's neighbours" {
    solution_as solution.py third.py 's/min(edible), steps/min(edible[:2]), steps/'
    is_caught wrong-answer 5 third.py
    summary_has '.findings[0].rule == "tie"'
}

@test "a second slip beside the first does not hide the rule" {
    solution_as solution.py both.py 's/min(edible)/max(edible)/' 's/= 1000/= 50/'
    is_caught wrong-answer 3 both.py
    summary_has '.findings[0] | .mistake == null and .rule == "tie"'
}

@test "with no rule, it shows the nearest board that passes" {
    breaks null 6 's/printf("%d\\n", total)/printf("%d\\n", total + 7 * (size >= 8))/'
    says "The nearest board that passes"
    grep -q 'Cross: with' out/findings/*.svg
}

@test "a core's rule comes from its trace" {
    run -1 faulty key-row-times-16 fuzz --out out
    summary_has '.findings[0].rule == "tie"'
}

@test "a move that the total does not show is not stated" {
    solution_as solution.py stranded.py 's/print(total)/print(0 if 1 in sea.values() else total)/'
    is_caught wrong-answer 3 stranded.py
    never_says "before the first meal"
    says "walled in"
}
