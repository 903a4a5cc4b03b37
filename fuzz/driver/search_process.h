#ifndef SHARK_SEARCH_PROCESS_H
#define SHARK_SEARCH_PROCESS_H

#include "driver/shared.h"

/* The life of a searcher's process: one burst on this program's core for each turn that the engine
 * gives it. It returns when the engine has gone, and aborts on a mismatch. */
void run_search_process(int job_number, process_role role);

#endif
