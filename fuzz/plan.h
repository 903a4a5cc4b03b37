/* Which builds of the core an input runs on, and against which oracle.
 *
 * A step of the search runs on the one build that it needs. A memory error can leave every answer
 * right, so a step also runs on the sanitized build if it reaches something new, and so does a
 * share of the rest. Any other input, such as a seed, gets a full check: every build, with a trace
 * and without, against the reference. */
#ifndef SHARK_PLAN_H
#define SHARK_PLAN_H

#include "job.h"

typedef struct {
    proposal run;
    bool meets_reference, is_sanitized;
    int solver_count;
    solver_id solvers[SOLVERS]; /* in the order of the calls; the first gets any repeats */
} input_plan;

/* This is where a campaign stops a job, so it may never return. */
input_plan plan_input(const shark_board *board);

/* Whether the plan has a call with that number. Only the game and the calls before it show what a
 * step has reached, so this is where its sanitized call is added. */
bool has_call(input_plan *plan, int call, const shark_trace *game);

/* Makes that call of the plan, and logs it first in case the process dies. Returns false if the
 * core leaks or takes too much memory. */
bool make_call(const input_plan *plan, int call, answer *out);

/* Says what the last call did wrong, on standard error and to a campaign. */
void report_failure(const shark_board *board, const answer *got);

#endif
