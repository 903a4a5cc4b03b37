#!/usr/bin/env bats
# What a campaign says of its own worth.
load helpers

@test "it lists a line that never ran, and the state that threads would share" {
    core_with $'static int scratch[4]; static const int fixed[] = {1, 2}; static _Thread_local int own;
        scratch[board->side % 4] = own = fixed[board->side % 2];\nif (board->side > 20)\n return 1;'
    core_is_cleared
    summary_has ".coverage | any(.missed[]; . == \"core.c:$(grep -n 'return 1;' core.c | cut -d : -f 1)\")"
    summary_has '.shared_state | index("scratch") and all(. != "fixed" and . != "own")'
    says "Two threads"
    summary_has '.boards == (.boards_by_build | add) and (.boards_by_build | length == 4 and all(. > 0))'
}

@test "a line of a crash has run, and is an annotation under GitHub Actions" {
    core_with $'if (board->side == 5) {\nvolatile int *nowhere = 0;\n*nowhere = 1;\n}'
    line=$(grep -n '^\*nowhere' core.c | cut -d : -f 1)
    GITHUB_ACTIONS=true GITHUB_WORKSPACE=$PWD run -1 "$SHARK" fuzz --core core.c --out out
    says "::error file=core.c,line=$line,"
    summary_has ".coverage.lines > 0 and all(.coverage.missed[]; . != \"core.c:$line\")"
}

@test "a line that ran once in the process has run" {
    core_with $'static int ready;\nif (!ready)\n ready = 1;'
    core_is_cleared --engine libfuzzer
    summary_has 'all(.coverage.missed[]; startswith("core.c") | not)'
}

@test "--until-quiet ends a clean run before its count, and the plot shows what was new" {
    run -0 "$SHARK" fuzz --jobs 1 --runs 5000000 --until-quiet 1 --corpus "$EXAMPLES" --out out
    summary_has '.result == "clean" and .executions < 4000000 and .shared_state == []'
    says "It last found something new"
    xmllint --noout out/finds.svg
}

@test "it ends only once the run has been quiet that long, and a wrong core is still red" {
    run -0 "$SHARK" fuzz --jobs 1 --engine libfuzzer --runs 5000000 --until-quiet 1 --out out
    summary_has '.last_find_seconds >= 1'
    run -1 faulty tie-last fuzz --until-quiet 60 --corpus empty --out wrong
}

@test "the limits table has a ring, a byte and a half-used stack, each with a board" {
    sed 's/RING = 256/RING = 96/; s/distance : 9/distance : 8/; s/STACK = 800/STACK = 400/' "$SLIPS/last_fish.c" >core.c
    run -0 "$SHARK" fuzz --core core.c "${BRIEF[@]}" --engine libfuzzer --runs 30000 --out out
    summary_has 'any(.limits[]; (.what | test("ring")) and .limit == 96 and .reached >= 75)'
    summary_has 'any(.limits[]; (.what | test("distance")) and .limit == 255 and .reached > 240)'
    summary_has 'any(.limits[]; (.what | test("stacks")) and .limit == 400)'
    grep -q 'Nearest limits' out/summary.md
    jq -r '"out/" + .limits[].board' out/summary.json | xargs "$SHARK" repro
}

@test "a number that random boards take as high as any has no row" {
    core_with 'static volatile char by_side[60]; by_side[board->side] = 1;'
    core_is_cleared --engine libfuzzer
    summary_has 'all(.limits[]; .what != "by_side[]")'
}

@test "the table of core/solve.c raises no alarm" {
    "$SHARK" fuzz "${BRIEF[@]}" --engine libfuzzer --out out
    summary_has '.limits != [] and all(.limits[]; 2 * .reached < .limit)'
}

@test "a row that no random board reached says so" {
    core_with 'static volatile char long_legs[400];' \
        'if (trace && trace->count > 0 && trace->meals[0].distance > 200) long_legs[trace->meals[0].distance] = 1;'
    run -0 "$SHARK" fuzz --core core.c "${BRIEF[@]}" --engine libfuzzer --out out
    summary_has '[.limits[] | select(.what == "long_legs[]") | .random_boards_reach] == [null]'
    says "no random board got here"
}
