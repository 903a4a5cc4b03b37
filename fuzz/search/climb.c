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
    int meals = search_show(self, board, DERIVED);
    long long values[NUMBERS_PER_SITE];
    read_site(&self->watching.sites[number / NUMBERS_PER_SITE], 1.0 / (meals + 1), values);
    return (double)values[number % NUMBERS_PER_SITE];
}

static void edit(shark_board *board, rng *random) {
    const shark_board before = *board;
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
    double heat = rng_fraction(random) * (0.3 + (height > 0 ? height / 500 : 0));

    for (double left = seconds; left > 0 && !self->stop; left = end - search_time(self)) {
        shark_board edited = current;
        edit(&edited, random);
        double reached = score(self, goal, &edited);
        if (!anneal_accepts(reached - height, heat * left / seconds, random))
            continue;
        current = edited;
        height = reached;
        if (goal < MEASURE_COUNT && self->watching.quick)
            search_show(self, &current, DERIVED);
        if (height >= best) {
            best = height;
            *board = current;
        }
    }
}
