#ifndef SHARK_ASK_CORE_H
#define SHARK_ASK_CORE_H

#include "compare.h"

/* Runs the core with and without a trace. This is the harness's only call of shark_solve. */
void ask_core(const shark_board *board, answer *out);

#endif
