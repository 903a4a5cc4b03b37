/* The probe is the program through which the harness runs one build of a core. It reads the steps
 * of a sequence from standard input, as they lie in memory, and shares this block with the harness.
 * So whatever the core prints, and however it ends, the reply is whole. */
#ifndef SHARK_PROBE_H
#define SHARK_PROBE_H

#include "call_core.h"

enum { MOST_TIMED_BOARDS = 8192, PROBE_EDGES = 1024 };

/* Each step starts where the used cells of the one before it end. */
static inline size_t step_size(const step *at) {
    size_t used = offsetof(step, board.cells) + (size_t)at->board.side * at->board.side;
    return (used + _Alignof(step) - 1) / _Alignof(step) * _Alignof(step);
}

typedef struct {
    bool is_sanitized, ships;
    bool zero_unused;       /* 0 in place of leftovers */
    bool tolerant;          /* go on past wrong answers, and count them */
    bool may_stay;          /* if starting was slow, this process may take the next request too */
    uint64_t untimed_steps; /* if not 0, each step after these is one timed call with no trace */
} probe_request;

typedef struct {
    volatile uint64_t boards; /* started */
    bool finished;            /* at the last board, or at the first with a doubtful answer */
    bool stayed;
    double last_seconds;        /* of CPU time, for the last board */
    uint64_t doubts;            /* answers that the fast player does not share */
    answer core;                /* the last of them, or else that to the last board */
    uint8_t edges[PROBE_EDGES]; /* 1 for each edge of the core that ran */
} probe_reply;

typedef struct {
    probe_request request;
    call_status status;
    probe_reply reply;
    double cpu_seconds;                      /* of all the timed calls */
    double board_seconds[MOST_TIMED_BOARDS]; /* of each, on the wall */
    site_readings readings;                  /* of the last call, in an instrumented build */
} probe_block;

#endif
