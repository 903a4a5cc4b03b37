/* Boards in the order in which one process is given them. */
#ifndef SHARK_SEQUENCE_H
#define SHARK_SEQUENCE_H

#include "shark.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    shark_board board;
    bool once;      /* a core is called with a trace only, and not again without one */
    uint32_t times; /* in a row */
} step;

/* A view of at least one step. A single board is a sequence too. */
typedef struct {
    step *steps;
    size_t count;
} sequence;

/* Lasts as long as the enclosing block. */
#define SINGLE(the_board) ((sequence){&(step){.board = (the_board), .times = 1}, 1})

static inline step *last_step(sequence calls) {
    return &calls.steps[calls.count - 1];
}

static inline bool is_single(sequence calls) {
    return calls.count == 1 && calls.steps[0].times == 1;
}

static inline uint64_t sequence_length(sequence calls) {
    uint64_t boards = 0;
    for (size_t i = 0; i < calls.count; i++)
        boards += calls.steps[i].times;
    return boards;
}

/* Ends the sequence after that many boards. */
static inline void sequence_cut(sequence *calls, uint64_t boards) {
    for (size_t i = 0; i < calls->count; boards -= calls->steps[i++].times) {
        if (boards > 0 && calls->steps[i].times >= boards) {
            calls->steps[i].times = (uint32_t)boards;
            calls->count = i + 1;
        }
    }
}

#endif
