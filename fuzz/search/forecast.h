/* Playing an edited board costs less than running it. So a climb learns which changes to the game
 * tend to raise its number, and mostly skips the edits that make other changes. */
#ifndef SHARK_FORECAST_H
#define SHARK_FORECAST_H

#include "random.h"
#include "shark.h"

/* The meals fall, stay or rise; and the total stays, or moves either way by one of three sizes. */
enum { CHANGES_OF_TOTAL = 7, KINDS_OF_CHANGE = 3 * CHANGES_OF_TOTAL };

typedef struct {
    int total, meals;
} game_size;

/* Starts zeroed. */
typedef struct {
    float tries[KINDS_OF_CHANGE], gains[KINDS_OF_CHANGE];
} forecast;

game_size size_of_game(const shark_board *board);

int kind_of_change(game_size before, game_size after);

bool is_worth_running(const forecast *self, int change, rng *random);

void forecast_learn(forecast *self, int change, bool gained);

#endif
