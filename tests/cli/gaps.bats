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
    run -0 "$SHARK" fuzz --jobs 1 --runs 500000 --until-quiet 0.5 --corpus "$EXAMPLES" --out out
    summary_has '.result == "clean" and .executions < 2000000 and .shared_state == []'
    says "It last found something new"
    xmllint --noout out/finds.svg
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

@test "the stock core's table raises no alarm" {
    "$SHARK" fuzz "${BRIEF[@]}" --engine libfuzzer --out out
    summary_has '.limits != [] and all(.limits[]; 2 * .reached < .limit)'
}

# has_site CODE PATTERN: a function with that body gets a site whose label matches.
has_site() {
    cat >part.c <<PART
typedef int vector __attribute__((vector_size(16)));
struct __attribute__((packed)) odd { char a; int b; } odds[50];
struct { unsigned low : 5; } bits;
vector rows[20];
unsigned char table[400] = {1}, narrow;
int f(int i, vector v) { $1; return 0; }
PART
    "$BUILD/libexec/sharkfuzz/clang-with-sites" -g -O2 -x c part.c -c -o part.o
    grep -aqP "part.c:6\t$2" part.o
}

@test "ordinary code gets sites, under the source's own names" {
    has_site 'rows[i] = v' 'rows\['
    has_site 'table[i] = 0' 'table\['
    has_site 'odds[i].a = 0' 'odds\['
    has_site 'bits.low = i' 'low'
    has_site 'narrow += i' 'narrow'
}
