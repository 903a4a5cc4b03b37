/* New boards that are smaller are the way out of a local minimum. */
#include "shrink/shrink.h"

/* One new board in this many is first climbed on a measure that the failure needs. */
enum { LEAD_ODDS = 16 };
static const double lead_seconds = 0.003, tie_seconds = 0.0003;

static uint8_t any_content(const shark_board *failing, rng *random) {
    return failing->cells[rng_below(random, failing->side * failing->side)] % SHARK_MARK;
}

static uint8_t any_fish(const shark_board *failing, rng *random) {
    uint8_t fish = 0;
    for (int draws = 0; draws < SHARK_MAX_CELLS && fish == 0; draws++)
        fish = any_content(failing, random);
    return fish;
}

/* Deals the failing board's own fish out again, in their proportions. */
static void redeal(shark_board *board, int side, const shark_board *failing, rng *random) {
    *board = (shark_board){.side = (uint8_t)side};
    bool keeps_density = rng_one_in(random, 2);
    int sparseness = rng_between(random, 1, 4);
    for (int cell = 0; cell < side * side; cell++) {
        if (keeps_density)
            board->cells[cell] = any_content(failing, random);
        else if (rng_one_in(random, sparseness))
            board->cells[cell] = any_fish(failing, random);
    }
    move_shark(board, rng_below(random, side * side));
}

/* Makes water and a few walls, with fish on most cells of the widest layer or of a later one. */
static void make_ties(shark_board *board, int side, rng *random) {
    *board = (shark_board){.side = (uint8_t)side};
    int wall_odds = rng_between(random, 3, 12);
    for (int cell = 0; cell < side * side; cell++)
        if (rng_one_in(random, wall_odds))
            board->cells[cell] = SHARK_MAX_FISH;
    move_shark(board, rng_below(random, side * side));
    fill_wide_layer(board, random);
}

static void make_any(shark_board *board, int side, const shark_board *failing, rng *random) {
    enum { RANDOM, REDEALT, TIED, RESIZED, CORRIDOR, KINDS };
    static const double weights[KINDS] = {22, 8, 6, 5, 1};
    int kind = choose_by_weight(weights, KINDS, random);
    if (kind == RANDOM) {
        generate_any(board, side, random);
    } else if (kind == REDEALT) {
        redeal(board, side, failing, random);
    } else if (kind == TIED) {
        make_ties(board, side, random);
    } else if (kind == CORRIDOR) {
        anneal_corridor(board, side, 1, random);
    } else {
        for (*board = *failing; board->side > side;)
            edit_resize(board, random);
        edit_cell(board, random);
    }
}

static void climb_for(double seconds, measure goal, shark_board *board, rng *random) {
    climb climbing;
    climb_start(&climbing, (int)goal, board, random);
    while (seconds > 0)
        seconds -= climb_on_measure(&climbing, random);
    *board = climbing.best.board;
}

/* A wrong choice that needs many tied fish is rare on a small board, so half are made for that. */
static shark_board make_smaller(const shark_board *failing, measure lead, rng *random) {
    /* The sides just below are the likeliest to fail, and the small ones the quickest. */
    int most = failing->side - 1;
    int side = rng_one_in(random, 2) ? rng_between(random, SHARK_MIN_SIDE, most) : most;
    shark_board board;
    if (lead == MEASURE_TIED && rng_one_in(random, 2)) {
        make_ties(&board, side, random);
        climb_for(tie_seconds, MEASURE_TIED, &board, random);
        return board;
    }
    make_any(&board, side, failing, random);
    if (lead < MEASURE_COUNT && rng_one_in(random, LEAD_ODDS))
        climb_for(lead_seconds, lead, &board, random);
    return board;
}

void try_new_boards(shrinker *self) {
    for (; self->how.new_boards > 0 && self->board.side > SHARK_MIN_SIDE && !self->improved &&
           !self->stopped;
         self->how.new_boards--) {
        shark_board candidate = make_smaller(&self->board, self->how.lead, &self->random);
        if (candidate.side < self->board.side)
            try_board(self, &candidate);
    }
}
