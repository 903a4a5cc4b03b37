/* The engine's side of the search. Each searcher is a process with one build of the core, and the
 * engine's mutator gives them their turns, so that a job keeps one processor busy.
 *
 * A campaign names a job's searchers and deals with their failures. A bare target starts the
 * programs TARGET.sanitized and TARGET.instrumented, and makes any board on which one fails its
 * engine's next input, so that the engine saves it. */
#ifndef SHARK_SEARCHERS_H
#define SHARK_SEARCHERS_H

#include "shark.h"

#include <stdbool.h>

/* Runs searchers until the engine's turn is due. Returns true if the engine must run `failing`
 * next. */
bool searchers_take_turns(shark_board *failing);

/* For a board that has just passed in the engine. A failure that needs the searcher's earlier
 * calls, or its build, does not show there, and must not be lost. */
void abort_if_searcher_failed_on(const shark_board *board);

#endif
