/* The oracle: the rules written out, with no thought for speed. */
#ifndef SHARK_REFERENCE_H
#define SHARK_REFERENCE_H

#include "shark.h"

/* The same contract as shark_solve. */
int reference_solve(const shark_board *board, shark_trace *trace);

#endif
