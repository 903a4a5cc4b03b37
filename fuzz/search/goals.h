/* Which goal most deserves the next climb: one that has lately risen, or that nears a limit. */
#ifndef SHARK_GOALS_H
#define SHARK_GOALS_H

#include "random.h"
#include "search/records.h"

#include <stdatomic.h>

enum { NO_GOAL = -1 };

/* What has been spent on one goal. */
typedef struct {
    double climbed;     /* seconds in all */
    double stalled;     /* those of them since its record last rose */
    double stalled_at;  /* the record then */
    bool noted;         /* `noted_value` is set */
    double noted_value; /* its record when that last counted as a discovery */
    double small_loss;  /* of an edit, or 0 until there has been a loss */
} goal_effort;

typedef struct {
    records best;
    goal_effort efforts[MOST_GOALS];
} goal_table;

/* The best board for each goal, over all jobs. Starts zeroed. Nobody waits for a slot, since a job
 * that is killed may leave one busy for good. */
typedef struct {
    struct {
        atomic_bool busy;
        double value;
        shark_board board; /* its side is 0 until there is one */
    } at[MOST_GOALS];
} shared_records;

int choose_measure(const goal_table *self, rng *random);
int choose_number(const goal_table *self, rng *random);

/* Counts a climb against a goal, and against those that look like the same number. */
void charge_goal(goal_table *self, int goal, double seconds);

/* Goes through the records that were set after that many offers, and shares them. Returns whether
 * one has risen notably. */
bool review_records(goal_table *self, uint64_t offers_before, shared_records *shared);

/* That of its own record, or of another job's if that is higher. */
shark_board best_known_board(const records *own, shared_records *shared, int goal);

/* Whether a number that is near a limit of the user's has not had a fair try since it last rose. */
bool has_untried_limit(const goal_table *self);

#endif
