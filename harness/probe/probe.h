/* The probe is the program through which the harness replays boards on one build of a core. It
 * reads the steps of a sequence from standard input, as they lie in memory, and shares a block of
 * memory with the harness. So whatever the core prints, and however it ends, the reply is whole.
 * This folder is linked around the core, so it needs libc alone. */
#ifndef SHARK_PROBE_H
#define SHARK_PROBE_H

#include "call_core.h"

enum { MOST_TIMED_BOARDS = 8192, PROBE_EDGES = 1024 };

/* A child of the harness gets these descriptors beside the standard three. */
enum { REQUESTS_FILE = 3, REPLIES_FILE = 4, SHARED_FILE = 5 };

/* Each step starts where the used cells of the one before it end. */
static inline size_t step_size(const step *at) {
    size_t used = offsetof(step, board.cells) + (size_t)at->board.side * at->board.side;
    return (used + _Alignof(step) - 1) / _Alignof(step) * _Alignof(step);
}

typedef struct {
    bool is_sanitized, ships;
    bool tolerant; /* The probe goes on past wrong answers, and counts them. */
    bool may_stay; /* If starting was slow, this process may take the next request too. */
} probe_request;

typedef struct {
    volatile uint64_t boards; /* This many were started. */
    uint64_t wrong_answers;
    bool finished, stayed;
    uint8_t edges[PROBE_EDGES]; /* Each is 1 if that edge of the core ran. */
} probe_reply;

typedef struct {
    probe_request request;
    call_status status; /* With no wrong answer, its `wrong` is the answer to the last board. */
    probe_reply reply;
    double seconds[MOST_TIMED_BOARDS]; /* Each is the time of one board's last call. */
    site_readings readings;            /* An instrumented build leaves those of its last call. */
} probe_block;

/* fork_server.c: in a fork, this reports a run that ended well, and takes the next request in the
 * server's place. */
void shark_await_request(void);

#endif
