/* Boards in the order in which one process is given them. A core that keeps state may fail only on
 * such a sequence. A single board is a sequence too. */
#ifndef SHARK_SEQUENCE_H
#define SHARK_SEQUENCE_H

#include "probe/protocol.h"

/* A sequence may hold millions of tiny boards, so each step starts where the used cells of the one
 * before it end. Hence a stored board may be read or copied, but never written to. */
typedef struct {
    step *first, *last;
    size_t count;
    size_t capacity; /* in bytes, if it owns its steps; all zero is an empty one that does */
} sequence;

/* A view that lasts as long as the step. */
static inline sequence sequence_of(step *only) {
    return (sequence){only, only, 1, 0};
}

/* A view that lasts as long as the enclosing block. */
#define SINGLE(the_board) sequence_of(&(step){.times = 1, .board = (the_board)})

/* NULL after the last. */
static inline step *next_step(sequence calls, step *at) {
    return at == calls.last ? NULL : (step *)(void *)((char *)at + step_size(at));
}

/* Whether the board alone says it all. A board's file is run with a trace first. */
static inline bool is_single(sequence calls) {
    return calls.count == 1 && calls.first->times == 1 && calls.first->style != WITHOUT_TRACE;
}

/* The size of the steps as they lie in memory. */
size_t sequence_bytes(sequence calls);

/* The number of boards, with repeats. */
uint64_t sequence_length(sequence calls);

/* The step that holds board number `boards`, counted from 1; or the last. */
step *sequence_step_at(sequence calls, uint64_t boards);

/* A view of the last `count` steps, or of all if there are no more. */
sequence sequence_tail(sequence calls, size_t count);

/* Ends the sequence after that many boards, unless that is 0. */
void sequence_cut(sequence *calls, uint64_t boards);

/* These are for sequences that own their steps. They abort if memory runs out. */
void sequence_append(sequence *calls, const step *next);
sequence sequence_copy(sequence calls);
void sequence_clear(sequence *calls);

#endif
