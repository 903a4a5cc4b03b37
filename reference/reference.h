/* The reference is the oracle: the rules written out, with no thought for speed. For each meal it
 * searches the whole board, and sorts the fish. It shares the core's types and none of its logic,
 * so that the two are unlikely to share a bug. */
#ifndef SHARK_REFERENCE_H
#define SHARK_REFERENCE_H

#include "shark.h"

/* It has the same contract as shark_solve. */
int reference_solve(const shark_board *board, shark_trace *trace);

#endif
