/* The one shrinker, for findings of campaigns and hunts alike. */
#ifndef SHARK_SHRINK_H
#define SHARK_SHRINK_H

#include "store/sequence.h"

typedef enum { SHRINK_REJECT, SHRINK_ACCEPT, SHRINK_STOP } shrink_reply;

/* Accepts a board that fails in the same way as the original. */
typedef shrink_reply shrink_test(const shark_board *candidate, void *context);

/* Replaces `board` with the simplest accepted board that it finds, in the order of
 * shark_board_compare. It is deterministic, and runs to a fixed point unless told to stop. */
void shrink_board(shark_board *board, shrink_test *test, void *context);

/* Accepts a sequence that fails in the same way, which it may cut short at the failing board. */
typedef shrink_reply sequence_test(sequence *candidate, void *context);

/* Drops steps, lowers repeats and shrinks the boards that are left. `calls` must own its steps. */
void shrink_sequence(sequence *calls, sequence_test *test, void *context);

/* The board stretched or squeezed to another side, with its pattern kept. */
shark_board scale_board(const shark_board *board, int side);

#endif
