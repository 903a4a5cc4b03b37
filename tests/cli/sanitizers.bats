#!/usr/bin/env bats
# The sanitizers see what the search reaches, whatever the user's flags.
load helpers

@test "a tenth of all boards run under them" {
    run -0 "$SHARK" fuzz --jobs 1 --seed 1 --runs 60000 --corpus empty --out out
    summary_has '10 * .sanitized_boards >= .boards and .sanitized_boards < .boards / 2'
}

# Each build notes the values that it is the first of its kind to be given.
@test "every count of meals, leg and total that any build gets, the sanitized build gets too" {
    core_with '#if defined __has_feature
#if __has_feature(address_sanitizer) || __has_feature(memory_sanitizer)
#define BUILD "sanitized"
#endif
#endif
#ifndef BUILD
#define BUILD "other"
#endif
#define NOTE(what, value) { static char seen[160000]; int at = value; if (!seen[at]) { seen[at] = 1; FILE *notes = fopen(BUILD, "a"); fprintf(notes, what " %d\n", at); fclose(notes); } }' \
        'if (trace && getenv("SHARKFUZZ_JOB")) {
            NOTE("meals", trace->count) NOTE("total", total)
            for (int meal = 0; meal < trace->count; meal++) NOTE("leg", trace->meals[meal].distance)
        }'
    sed -i 's/^ *#if/#if/' core.c
    for sanitizer in address memory; do
        rm -rf out other sanitized
        core_is_cleared --engine libfuzzer --runs 40000 --sanitizer $sanitizer
        (($(sort -u other | wc -l) > 400))
        [[ -z $(comm -23 <(sort -u other) <(sort -u sanitized)) ]]
    done
}

@test "an overflow at one count of meals, which leaves the answer right" {
    core_that overflow_at_225_meals
    is_found '.headline == "heap-buffer-overflow"' --engine libfuzzer --seed 2 --runs 100000
}

@test "assertions are on, even with -DNDEBUG, and warnings are shown" {
    core_with 'int unused;' 'assert(total < 10);'
    is_found '.headline == "assertion-failure" and .expected == 10 and (.place | test("core.c:"))' --cflags -DNDEBUG
    says "unused variable"
}

@test "the builds that ship keep the flags as given" {
    core_with '' $'\n#ifdef NDEBUG\ntotal++;\n#endif'
    run -1 "$SHARK" repro --core core.c --cflags -DNDEBUG "$EXAMPLES/detour.in"
    says "gcc -O2"
}

# copies EXTRA_BYTES OPTIONS...
copies() {
    core_with "static volatile char sink; size_t size = board->side; char *volatile block = calloc(size, 1), copy[99];
        memcpy(copy, block, size + $1); if (copy[size / 2]) sink = 1; free(block);"
    "$SHARK" repro --core core.c "${@:2}" "$EXAMPLES/detour.in"
}

@test "no flag hides an overread" {
    for flags in -D_FORTIFY_SOURCE=2 "-O3 -Wp,-D_FORTIFY_SOURCE=2 -fno-sanitize=all"; do
        run -1 copies 1 --cflags "$flags"
        says heap-buffer-overflow
    done
}

@test "no flag makes MSan accuse a right core" {
    run -0 copies 0 --sanitizer memory --cflags -D_FORTIFY_SOURCE=2
    core_is_cleared --sanitizer memory --compiler clang --cflags -fsanitize-memory-track-origins
}
