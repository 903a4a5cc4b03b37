#!/usr/bin/env bats
# Timing one core beside another.
load helpers

@test "one that does all its work eight times is too slow for CI, though it remembers answers" {
    core_with 'static int known[4096]; unsigned key = 0;
        for (int i = 0; i < board->side * board->side; i++) key = key * 31 + board->cells[i];
        static unsigned keys[4096];
        if (!trace && keys[key % 4096] == key) return known[key % 4096];
        for (int again = 0; again < 8; again++) { volatile int kept = right(board, NULL); (void)kept; }' \
        'if (board->side > 10) keys[key % 4096] = key, known[key % 4096] = total;'
    run -1 "$SHARK" bench --core core.c --against "$FAULTS/layered.c" --max-slowdown 3
    says "Too slow on"
    [[ $(grep -cE '^\| [a-z]+ [0-9]+x[0-9]+ .* to ' <<<"$output") == 7 ]]
    [[ $output =~ Over\ all\ kinds\ the\ ratio\ is\ ([3-9]|[0-9]{2}) ]]
}

@test "a wrong core is not timed, on either side" {
    core_with '' 'total += total > 50;'
    run -1 "$SHARK" bench --core core.c
    says "core.c is wrong, so nothing was timed"
    run -1 "$SHARK" bench --core "$FAULTS/tables.c" --against core.c
    says "core.c is wrong"
}
