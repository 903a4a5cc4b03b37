/* Simulated annealing of one board on one goal, a step at a time. */
#ifndef SHARK_CLIMB_H
#define SHARK_CLIMB_H

#include "game/measures.h"
#include "random.h"

typedef struct {
    shark_board board;
    double value; /* the goal's own */
    double score;
} position;

typedef struct {
    bool is_under_way, has_score;
    int goal;
    bool bends_corridor;
    double heat; /* for each second that is left */

    double cost_of_meal; /* in the score */

    measure beyond_limit;
    double worth_of_unit; /* of that measure, or 0 until it is needed */

    position current, best;
} climb;

void climb_start(climb *self, int goal, const shark_board *board, double seconds, rng *random);

/* The starting board until that has a score, and then an edit of the current one. */
shark_board climb_propose(const climb *self, rng *random);

/* A limit that is reached late in a game may spoil nothing, and may cap the number. From there the
 * game itself has to grow, so this adds one of its measures to the score. Returns an estimate of
 * the seconds that it took. */
double climb_past_limit(climb *self, position *reached, double limit);

/* Moves there or not. Goals have any scale, so the temperature is in units of `small_loss`, which
 * starts at 0 and is learned here. */
void climb_judge(climb *self, const position *reached, double seconds_left, double *small_loss,
                 rng *random);

/* One whole step, where the goal is a measure of the game. Returns an estimate of its seconds. */
double climb_on_measure(climb *self, double seconds_left, double *small_loss, rng *random);

#endif
