/* Playing an edited board costs far less than showing it. So a climb learns which changes to the
 * game tend to raise its number, and mostly skips the edits that make other changes. */
#ifndef SHARK_FORECAST_H
#define SHARK_FORECAST_H

#include "random.h"
#include "shark.h"

enum { CHANGES_OF_TOTAL = 7, KINDS_OF_CHANGE = 3 * CHANGES_OF_TOTAL };

typedef struct {
    int total, meals;
} sketch;

/* Starts zeroed. */
typedef struct {
    float tries[KINDS_OF_CHANGE], gains[KINDS_OF_CHANGE];
} forecast;

sketch sketch_of(const shark_board *board);

int kind_of_change(sketch before, sketch after);

bool is_worth_showing(const forecast *self, int change, rng *random);

void forecast_learn(forecast *self, int change, bool gained);

#endif
