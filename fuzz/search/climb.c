/* Anneals a board on any one goal, by local edits. */
#include "search/moves.h"
#include "search/mutator.h"
#include "search/search.h"

#include <string.h>

enum { BOLD_MOVE_ODDS = 16 };

/* The player scores a measure, and the subject a number. */
static double score(search *self, int goal, const shark_board *board) {
    if (goal < MEASURE_COUNT) {
        game_facts game;
        measure_game_up_to((measure)goal, board, &game);
        self->boards++;
        return game.values[goal];
    }
    int number = goal - FIRST_NUMBER;
    int meals = search_show(self, board, number / NUMBERS_PER_SITE, DERIVED);
    long long values[NUMBERS_PER_SITE];
    read_site(&self->watching.sites[number / NUMBERS_PER_SITE], 1.0 / (meals + 1), values);
    return (double)values[number % NUMBERS_PER_SITE];
}

static bool is_one_corridor(const shark_board *board) {
    game_facts game;
    measure_game_up_to(MEASURE_LEG, board, &game);
    return game.values[MEASURE_LEG] > board->side * board->side / 3;
}

static void edit(shark_board *board, bool bending, rng *random) {
    const shark_board before = *board;
    for (int tries = 0; bending && tries < 8; tries++) {
        edit_corridor(board, random);
        if (memcmp(board, &before, sizeof before) != 0)
            return;
    }
    if (rng_one_in(random, BOLD_MOVE_ODDS))
        quick_move(board, random);
    while (memcmp(board, &before, sizeof before) == 0 || rng_one_in(random, 3))
        edit_cell(board, random);
}

void search_climb(search *self, int goal, shark_board *board, double seconds) {
    rng *random = &self->random;
    double end = search_time(self) + seconds;
    shark_board current = *board;
    double height = score(self, goal, board);
    double best = height;
    /* Goals have any scale, so the heat follows the size of a small loss. */
    double heat = 0.35 * rng_fraction(random);
    double small_loss = 1;
    bool bending = is_one_corridor(board) && rng_one_in(random, 2);

    for (double left = seconds; left > 0 && !self->stop; left = end - search_time(self)) {
        shark_board edited = current;
        edit(&edited, bending, random);
        double reached = score(self, goal, &edited);
        if (reached < height)
            small_loss *= height - reached > small_loss ? 1.03 : 0.88;
        if (!anneal_accepts(reached - height, heat * small_loss * left / seconds, random))
            continue;
        current = edited;
        height = reached;
        if (goal < MEASURE_COUNT && self->watching.quick)
            search_show(self, &current, NO_SITE, DERIVED);
        if (height >= best) {
            best = height;
            *board = current;
        }
    }
    /* The next climb goes on from here, across a plateau. */
    if (best == (double)self->best.heights[goal])
        self->best.at[goal].board = *board;
}
