/* What an input that has passed tells the engine and the search. */
#ifndef SHARK_FEEDBACK_H
#define SHARK_FEEDBACK_H

#include "plan.h"

/* A solver this small runs out of new edges in seconds. So after a full check the engine is also
 * shown what happened in the game, as if that were code coverage. */
void give_feedback(const input_plan *plan, const answer *game);

#endif
