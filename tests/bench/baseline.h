#ifndef SHARK_BASELINE_H
#define SHARK_BASELINE_H

#include "compare.h"

#include <stdlib.h>

/* Checking against the fast solver gives a baseline many times the executions that the reference
 * would. */
static inline void check_core(const shark_board *board) {
    answer core = {0};
    core.total = shark_solve(board, &core.trace);
    core.total_without_trace = core.total;
    if (compare_with_fast_solver(board, &core) != AGREE)
        abort();
}

#endif
