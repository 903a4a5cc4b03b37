#include "search/forecast.h"

#include "game/player.h"

#include <math.h>
#include <stdlib.h>

enum { REMEMBERED_TRIES = 1000 };

/* No kind of change is given up for good. */
static const double least_chance = 0.02;

sketch sketch_of(const shark_board *board) {
    shark_trace trace;
    int total = player_solve(board, &trace);
    return (sketch){total, trace.count};
}

static int sign(int number) {
    return (number > 0) - (number < 0);
}

int kind_of_change(sketch before, sketch after) {
    int change = after.total - before.total;
    int size = 1 + (abs(change) * 100 > before.total) + (abs(change) * 25 > before.total);
    return (sign(after.meals - before.meals) + 1) * CHANGES_OF_TOTAL + CHANGES_OF_TOTAL / 2 +
           sign(change) * size;
}

/* Hopeful about a kind that has seldom been tried. */
static double rate_of(const forecast *self, int change) {
    return (self->gains[change] + 0.5) / (self->tries[change] + 10);
}

bool is_worth_showing(const forecast *self, int change, rng *random) {
    double gains = 0.5;
    double tries = 10;
    for (int kind = 0; kind < KINDS_OF_CHANGE; kind++) {
        gains += self->gains[kind];
        tries += self->tries[kind];
    }
    double against_all = rate_of(self, change) / (gains / tries);
    return rng_fraction(random) < fmax(pow(against_all / 2, 2), least_chance);
}

void forecast_learn(forecast *self, int change, bool gained) {
    self->tries[change]++;
    self->gains[change] += gained ? 1 : 0;
    if (self->tries[change] > REMEMBERED_TRIES) {
        self->tries[change] /= 2;
        self->gains[change] /= 2;
    }
}
