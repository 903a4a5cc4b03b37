/* The one shrinker, for findings of campaigns and hunts alike. */
#ifndef SHARK_SHRINK_H
#define SHARK_SHRINK_H

#include "shark.h"

typedef enum { SHRINK_REJECT, SHRINK_ACCEPT, SHRINK_STOP } shrink_reply;

/* Accepts a board that fails in the same way as the original. */
typedef shrink_reply shrink_test(const shark_board *candidate, void *context);

/* Replaces `board` with the simplest accepted board that it finds, in the order of
 * shark_board_compare. It is deterministic, and runs to a fixed point unless told to stop. */
void shrink_board(shark_board *board, shrink_test *test, void *context);

/* The board's top left corner, with the shark moved inside if need be. */
shark_board crop_board(const shark_board *board, int side);

#endif
