/* A solver this small runs out of new edges in seconds. So the engine is also shown what happened
 * in the game, as if that were code coverage. */
#ifndef SHARK_FEEDBACK_H
#define SHARK_FEEDBACK_H

#include "compare.h"

/* Takes an edge for each feature of the game, and passes a seed or a board with a new feature on to
 * the search. The features come from the fast player, so this checks it against `expected`. */
void give_feedback(const shark_board *board, const answer *expected);

#endif
