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

@test "--until-quiet ends a clean run early, and the plot shows its finds" {
    run -0 "$SHARK" fuzz --time 1h --until-quiet 1 --corpus "$EXAMPLES" --out out
    summary_has '.result == "clean" and .last_find_seconds >= 1 and .seconds < 3000 and .shared_state == []'
    says "It last found something new"
    xmllint --noout out/finds.svg
    run -1 faulty tie-last fuzz --until-quiet 60 --corpus empty --out wrong
}
