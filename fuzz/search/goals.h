/* Which goal most deserves the next climb: one that has lately risen, or that nears a limit. */
#ifndef SHARK_GOALS_H
#define SHARK_GOALS_H

#include "search/searcher.h"

enum { NO_GOAL = -1 };

int choose_measure(search_state *state);
int choose_number(search_state *state);

/* Counts a climb against a goal, and against those that look like the same number. */
void charge_goal(search_state *state, int goal, double seconds);

/* Whether it has a record that ordinary boards do not reach. */
bool has_rare_record(const records *best, int goal);

#endif
