#ifndef SHARK_ASK_CORE_H
#define SHARK_ASK_CORE_H

#include "compare.h"

/* Where the core writes, for a debugger to watch. */
extern shark_trace *shark_trace_of_core;

typedef int solver(const shark_board *board, shark_trace *trace);

/* The board as a core gets it: the cells past side * side hold leftovers that follow from the
 * board, so that a core that reads them fails in the same way each time. */
void fill_leftovers(const shark_board *board, shark_board *out);

/* Calls the core with a trace and, unless `once`, again without. No other code calls it.
 * The caller follows with guard_after_call. */
void ask_core(solver *core, const shark_board *input, bool once, answer *out);

#endif
