/* Shows the engine what happened in the game, as if it were code coverage. */
#ifndef SHARK_FEEDBACK_H
#define SHARK_FEEDBACK_H

#include "game/records.h"

/* Measures the board, signals each of its features, and offers it to `best`. */
void feed_back(const shark_board *board, records *best);

enum { SIGNAL_COUNT = 4096 };

/* Takes a branch that no other number below SIGNAL_COUNT takes. */
void signal_feature(int number);

#endif
