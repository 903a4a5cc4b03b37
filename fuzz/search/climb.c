/* Anneals a board on any one goal, by local edits. */
#include "search/moves.h"
#include "search/mutator.h"
#include "search/search.h"

#include <string.h>

enum { BOLD_MOVE_ODDS = 16 };

typedef struct {
    search *owner;
    int goal;
    measure beyond;  /* what to raise once the goal's number is at its limit */
    double worth;    /* of one unit of that, or 0 until it is needed */
    long long value; /* the goal's own, on the last board scored */
} climb;

static int measure_of(measure which, const shark_board *board) {
    game_facts game;
    measure_game_up_to(which, board, &game);
    return game.values[which];
}

/* The player scores a measure, and the subject a number. */
static double score(climb *self, const shark_board *board) {
    if (self->goal < FIRST_NUMBER) {
        self->owner->boards++;
        return (double)(self->value = measure_of((measure)self->goal, board));
    }
    int number = self->goal - FIRST_NUMBER;
    int meals = search_show(self->owner, board, number / NUMBERS_PER_SITE, DERIVED);
    const site *at = &self->owner->watching.sites[number / NUMBERS_PER_SITE];
    long long values[NUMBERS_PER_SITE];
    read_site(at, 1.0 / (meals + 1), values);
    self->value = values[number % NUMBERS_PER_SITE];
    if (nearness_to_limit(at, number % NUMBERS_PER_SITE, self->value) < 1)
        return (double)self->value;
    /* A limit that is reached late in a game may spoil nothing, and may cap the number. From there
     * the game itself has to grow. */
    int size = measure_of(self->beyond, board);
    self->worth = self->worth != 0 ? self->worth : fabs((double)at->limit) / (size + 1);
    return (double)self->value + self->worth * size;
}

static bool is_one_corridor(const shark_board *board) {
    return measure_of(MEASURE_LEG, board) > board->side * board->side / 3;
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
    bool is_number = goal >= FIRST_NUMBER;
    bool bending = is_one_corridor(board) && rng_one_in(random, 2);
    /* A short game is quick to run, so where meals add nothing, some climbs shed them. */
    bool thrifty = is_number && rng_one_in(random, 2);
    forecast *edits = &self->best.at[goal].edits;
    climb ascent = {self, goal,
                    rng_one_in(random, 2) ? MEASURE_WORK
                                          : (measure)rng_below(random, MEASURE_RIVAL)};
    shark_board current = *board;
    sketch game = sketch_of(board);
    double height = score(&ascent, board);
    double best = height;
    /* Goals have any scale, so the heat follows the size of a small loss. */
    double heat = 0.35 * rng_fraction(random);
    double small_loss = 1;

    for (double left = seconds; left > 0 && !self->stop; left = end - search_time(self)) {
        shark_board edited = current;
        edit(&edited, bending, random);
        sketch edited_game = is_number ? sketch_of(&edited) : game;
        int change = kind_of_change(game, edited_game);
        if (is_number && !is_worth_showing(edits, change, random))
            continue;
        double reached = score(&ascent, &edited);
        forecast_learn(edits, change, reached > height);
        if (reached < height)
            small_loss *= height - reached > small_loss ? 1.03 : 0.88;
        if (thrifty && reached <= height && edited_game.meals > game.meals)
            continue;
        if (!anneal_accepts(reached - height, heat * small_loss * left / seconds, random))
            continue;
        current = edited;
        height = reached;
        game = edited_game;
        if (!is_number && self->watching.quick)
            search_show(self, &current, NO_SITE, DERIVED);
        if (height < best)
            continue;
        best = height;
        *board = current;
        /* The next climb goes on from here, across a plateau. */
        if (ascent.value == self->best.heights[goal])
            self->best.at[goal].board = current;
    }
}
