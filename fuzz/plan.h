/* Which builds of the core an input runs on, and against which oracle.
 *
 * A step of the search runs on the one build that it needs, and gives the engine no coverage. Any
 * other input gets a full check: every build, with a trace and without, against the reference. So
 * every board that an engine or the search keeps has had one, and so has any file that is run. */
#ifndef SHARK_PLAN_H
#define SHARK_PLAN_H

#include "job.h"

typedef struct {
    proposal run;
    bool meets_reference;
    int calls;
    int solver_count;
    solver_id solvers[SOLVERS]; /* which the calls go to in turn */
} input_plan;

input_plan plan_input(const shark_board *board);

/* Makes that call of the plan, and logs it first in case the process dies. Returns false if the
 * core leaks or takes too much memory. */
bool make_call(const input_plan *plan, int call, answer *out);

/* Says what the last call did wrong, on standard error and to a campaign. */
void report_failure(const shark_board *board, const answer *got);

#endif
