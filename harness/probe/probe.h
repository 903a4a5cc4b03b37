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

/* A slot stands for this many bytes of the program, which hold one load or store at most. */
enum { FLOW_SLOT_BYTES = 4, FLOW_SLOTS = 1 << 18 };

/* A leg ends when the core writes down its meal, and a game at its first wrong one. A slot is in a
 * leg if it runs there, or made the last write to what is read there. All this is kept from run to
 * run. */
typedef struct {
    bool is_wanted;
    uint32_t legs, legs_with[FLOW_SLOTS], last_leg[FLOW_SLOTS];
} data_flow;

typedef struct {
    probe_request request;
    call_status status; /* With no wrong answer, its `wrong` is the answer to the last board. */
    probe_reply reply;
    double seconds[MOST_TIMED_BOARDS]; /* Each is the time of one board's last call. */
    site_readings readings;            /* An instrumented build leaves those of its last call. */

    /* The rest is for the builds that `locate` makes. */
    int mutant;           /* It chooses one of the changes that are built in, or none. */
    uint64_t most_stores; /* Unless it is 0, a board that needs more ends the process. */
    uint64_t stores[MOST_TIMED_BOARDS]; /* Each board took this many. */
    data_flow flow;
} probe_block;

/* A core with mutant schemata reads this copy of the block's `mutant`. */
extern int shark_mutant;

/* accesses.c: the first of these comes before each board, and the second counts from there. */
void shark_begin_accesses(probe_block *block, const shark_board *board);
extern uint64_t shark_stores;
void *shark_memset(void *start, int byte, size_t size);

/* fork_server.c: in a fork, this reports a run that ended well, and takes the next request in the
 * server's place. */
void shark_await_request(void);

#endif
