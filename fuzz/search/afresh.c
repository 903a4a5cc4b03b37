#include "search/afresh.h"

#include "search/moves.h"
#include "search/search.h"

#include <stdlib.h>

static const double lead_seconds = 0.02;

/* The failing board's own fish, in their proportions, somewhere else. */
static void redeal(shark_board *board, int side, const shark_board *failing, rng *random) {
    *board = (shark_board){.side = (uint8_t)side};
    bool by_fish = rng_one_in(random, 2);
    int sparseness = rng_between(random, 1, 4);
    for (int cell = 0; cell < side * side; cell++) {
        int draws = by_fish && rng_one_in(random, sparseness) ? SHARK_MAX_CELLS : !by_fish;
        while (draws-- > 0 && board->cells[cell] == 0)
            board->cells[cell] =
                failing->cells[rng_below(random, failing->side * failing->side)] % SHARK_MARK;
    }
    move_shark(board, rng_below(random, side * side));
}

static void make(shark_board *board, int side, const shark_board *failing, rng *random) {
    int kind = rng_below(random, 40);
    if (kind < 14) {
        fresh_mix(board, side, random);
    } else if (kind < 20) {
        fresh_scatter(board, side, random);
    } else if (kind < 26) {
        fresh_maze(board, side, random);
    } else if (kind < 34) {
        redeal(board, side, failing, random);
    } else if (kind < 39 || side * side < 3 * failing->side) {
        for (*board = *failing; board->side > side;)
            edit_resize(board, random);
        edit_cell(board, random);
    } else {
        anneal_corridor(board, side, 1, random);
    }
}

void shrink_afresh(shark_board *board, measure lead, int tries, shrink_test *test, void *context) {
    search *climber = calloc(1, sizeof *climber);
    if (!climber)
        return;
    search_start(climber, (audience){0}, 0);
    rng *random = &climber->random;
    shrink_reply reply = SHRINK_REJECT;
    for (; tries > 0 && reply != SHRINK_STOP && board->side > SHARK_MIN_SIDE; tries--) {
        /* The sides just below are the likeliest to fail, and the small ones the cheapest. */
        int most = board->side - 1;
        int side = rng_one_in(random, 2) ? rng_between(random, SHARK_MIN_SIDE, most) : most;
        shark_board candidate;
        make(&candidate, side, board, random);
        if (lead < MEASURE_COUNT && rng_one_in(random, 16))
            search_climb(climber, (int)lead, &candidate, lead_seconds);
        if (candidate.side < board->side && (reply = test(&candidate, context)) == SHRINK_ACCEPT) {
            *board = candidate;
            shrink_board(board, test, context);
        }
    }
    free(climber);
}
