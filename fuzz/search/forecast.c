#include "search/forecast.h"

#include "game/player.h"
#include "search/knobs.h"

#include <math.h>
#include <stdlib.h>

game_size size_of_game(const shark_board *board) {
    shark_trace trace;
    int total = player_solve(board, &trace);
    return (game_size){total, trace.count};
}

static int sign(int number) {
    return (number > 0) - (number < 0);
}

int kind_of_change(game_size before, game_size after) {
    int change = after.total - before.total;
    int size = 1;
    if (abs(change) > large_change * before.total)
        size = 3;
    else if (abs(change) > small_change * before.total)
        size = 2;
    int of_meals = sign(after.meals - before.meals) + 1;
    int of_total = CHANGES_OF_TOTAL / 2 + sign(change) * size;
    return of_meals * CHANGES_OF_TOTAL + of_total;
}

/* A kind that gains twice as often as the average is always run. */
bool is_worth_running(const forecast *self, int change, rng *random) {
    double gains = prior_gains;
    double tries = prior_tries;
    for (int kind = 0; kind < KINDS_OF_CHANGE; kind++) {
        gains += self->gains[kind];
        tries += self->tries[kind];
    }
    double own_rate = (self->gains[change] + prior_gains) / (self->tries[change] + prior_tries);
    double merit = own_rate / (2 * gains / tries);
    return rng_fraction(random) < fmax(merit * merit, least_chance);
}

void forecast_learn(forecast *self, int change, bool gained) {
    self->tries[change]++;
    self->gains[change] += gained ? 1 : 0;
    if (self->tries[change] > REMEMBERED_TRIES) {
        self->tries[change] /= 2;
        self->gains[change] /= 2;
    }
}
