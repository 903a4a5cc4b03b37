/* The steps of triage. Private to this folder: triage() is the one way in. */
#ifndef SHARK_STEPS_H
#define SHARK_STEPS_H

#include "triage/finding.h"

/* finding.c: makes `calls` the finding's, as a failure of that subject. */
void finding_set(finding *self, const subject *tested, sequence calls, const outcome *failure);

typedef enum { ANY_FAILURE, SAME_BUG } wanted_failure;

/* Runs the calls afresh under the full limit. If they fail as wanted, they become the finding's. */
bool adopt_if_failing(subject *tested, finding *found, sequence calls, wanted_failure wanted);

/* confirm.c: makes the failure happen again in a fresh process of one of these builds, which end
 * with NULL. Returns that build, or NULL. */
subject *reproduce(subject *const candidates[], finding *found);

/* Sets the certainty, by running it some more. */
void confirm(subject *tested, finding *found, bool reproduced);

/* The certainty of a failure that has just not happened again in a fresh process. */
certainty judge_unrepeated(subject *tested, finding *found);

/* Sets `failures` and `runs` by repeating the last board, and makes that the finding's calls. */
void measure_flakiness(subject *tested, finding *found);

/* minimize.c */
void minimize(subject *tested, finding *found, bool briefly);

/* Tries smaller boards that are not derived from the failing one, and on which its rule matters if
 * it has one. Returns whether one failed too. */
bool try_smaller_boards(subject *tested, finding *found);

/* explain.c: each sets its part of the finding. */
void name_mistake(subject *tested, finding *found);
void find_rule(subject *tested, finding *found);
void find_passing_neighbour(subject *tested, finding *found);

#endif
