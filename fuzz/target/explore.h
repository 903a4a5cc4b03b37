/* The search inside an engine's process, taking turns with the engine. */
#ifndef SHARK_EXPLORE_H
#define SHARK_EXPLORE_H

#include "search/search.h"

search *own_search(void);

/* Runs a burst if the engine has had its share of the time. The engine must not count the
 * core's edges meanwhile. */
void explore_if_due(void);

/* Each engine's own: called at the end of the entry point. */
void after_input(void);

#endif
