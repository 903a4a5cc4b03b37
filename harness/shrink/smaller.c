#include "shrink/smaller.h"

#include "search/climb.h"
#include "search/mutations.h"

/* How many new boards are first climbed on a measure that the failure needs, and for how long. */
enum { LEAD_ODDS = 16 };
static const double lead_seconds = 0.003, tie_seconds = 0.0003;

/* Makes a board of `side`, which is smaller than that of `failing`. */
typedef void smaller_maker(shark_board *board, int side, const shark_board *failing, rng *random);

static uint8_t any_content(const shark_board *failing, rng *random) {
    return failing->cells[rng_below(random, failing->side * failing->side)] % SHARK_MARK;
}

static uint8_t any_fish(const shark_board *failing, rng *random) {
    uint8_t fish = 0;
    for (int draws = 0; draws < SHARK_MAX_CELLS && fish == 0; draws++)
        fish = any_content(failing, random);
    return fish;
}

/* The failing board's own fish, in their proportions, somewhere else. */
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

static void squeeze(shark_board *board, int side, const shark_board *failing, rng *random) {
    *board = *failing;
    while (board->side > side)
        edit_resize(board, random);
    edit_cell(board, random);
}

/* Water and a few walls, with fish on most cells of the widest layer or of a later one. */
static void make_ties(shark_board *board, int side, const shark_board *failing, rng *random) {
    (void)failing;
    *board = (shark_board){.side = (uint8_t)side};
    int wall_odds = rng_between(random, 3, 12);
    for (int cell = 0; cell < side * side; cell++)
        if (rng_one_in(random, wall_odds))
            board->cells[cell] = SHARK_MAX_FISH;
    move_shark(board, rng_below(random, side * side));
    fill_wide_layer(board, random);
}

static void make_random(shark_board *board, int side, const shark_board *failing, rng *random) {
    (void)failing;
    generate_any(board, side, random);
}

static void make_corridor(shark_board *board, int side, const shark_board *failing, rng *random) {
    (void)failing;
    anneal_corridor(board, side, 1, random);
}

static smaller_maker *choose_smaller_maker(rng *random) {
    static const struct {
        smaller_maker *make;
        double weight;
    } makers[] = {{make_random, 22}, {redeal, 8}, {make_ties, 6}, {squeeze, 5}, {make_corridor, 1}};
    weighted_choice choice = choice_start();
    for (int i = 0; i < (int)(sizeof makers / sizeof makers[0]); i++)
        choice_offer(&choice, i, makers[i].weight, random);
    return makers[choice.chosen].make;
}

static void climb_for(double seconds, measure goal, shark_board *board, rng *random) {
    climb walk;
    double small_loss = 0;
    climb_start(&walk, (int)goal, board, seconds, random);
    while (seconds > 0)
        seconds -= climb_on_measure(&walk, seconds, &small_loss, random);
    *board = walk.best.board;
}

/* A wrong choice that needs many tied fish is rare on a small board, so half are made for that. */
static shark_board make_smaller(const shark_board *failing, measure lead, rng *random) {
    /* The sides just below are the likeliest to fail, and the small ones the quickest. */
    int most = failing->side - 1;
    int side = rng_one_in(random, 2) ? rng_between(random, SHARK_MIN_SIDE, most) : most;
    shark_board board;
    if (lead == MEASURE_TIED && rng_one_in(random, 2)) {
        make_ties(&board, side, failing, random);
        climb_for(tie_seconds, MEASURE_TIED, &board, random);
        return board;
    }
    choose_smaller_maker(random)(&board, side, failing, random);
    if (lead < MEASURE_COUNT && rng_one_in(random, LEAD_ODDS))
        climb_for(lead_seconds, lead, &board, random);
    return board;
}

void search_smaller(shark_board *board, measure lead, int tries, shrink_test *test, void *context) {
    rng random = {0};
    for (; tries > 0 && board->side > SHARK_MIN_SIDE; tries--) {
        shark_board candidate = make_smaller(board, lead, &random);
        if (candidate.side >= board->side)
            continue;
        shrink_reply reply = test(&candidate, context);
        if (reply == SHRINK_STOP)
            break;
        if (reply == SHRINK_ACCEPT) {
            *board = candidate;
            shrink_board(board, test, context);
        }
    }
}
