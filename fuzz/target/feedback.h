/* Shows the engine what happened in the game, as if it were code coverage. */
#ifndef SHARK_FEEDBACK_H
#define SHARK_FEEDBACK_H

#include "game/measures.h"

#include <stdbool.h>

/* Signals each of the game's features. Returns whether one is new to this process. */
bool feed_back(const shark_board *board, const game_facts *game);

enum { SIGNAL_COUNT = 4096 };

/* Takes a branch that no other number below SIGNAL_COUNT takes. */
void shark_signal_feature(int number);

#endif
