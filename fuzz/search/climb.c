/* Anneals a board on any one measure, by local edits. */
#include "search/moves.h"

/* The budget counts layers searched, not time, so that a seed always gives the same board. */
enum { LAYERS_PER_EFFORT = 250000, LAYERS_PER_START = 60, LAYERS_PER_MEAL = 6 };

static int cost_of(const game_facts *game, measure goal, int side) {
    int per_meal = LAYERS_PER_MEAL + (goal >= MEASURE_RIVAL ? 4 * side : 0);
    return LAYERS_PER_START + game->values[MEASURE_TOTAL] + game->values[MEASURE_LAST_DEPTH] +
           game->values[MEASURE_MEALS] * per_meal;
}

void anneal_measure(shark_board *board, measure goal, int effort, rng *random) {
    game_facts game;
    measure_game_up_to(goal, board, &game);
    shark_board current = *board;
    int score = game.values[goal];
    int best = score;
    double heat = rng_fraction(random) * (0.3 + score / 500.0);

    int budget = effort * LAYERS_PER_EFFORT;
    for (int left = budget; left > 0; left -= cost_of(&game, goal, board->side)) {
        shark_board edited = current;
        do
            edit_cell(&edited, random);
        while (rng_one_in(random, 3));
        measure_game_up_to(goal, &edited, &game);
        if (!anneal_accepts(game.values[goal] - score, heat * left / budget, random))
            continue;
        current = edited;
        score = game.values[goal];
        if (score >= best) {
            best = score;
            *board = current;
        }
    }
}
