/* The one place where a core is called, and what it is held to there. */
#ifndef SHARK_CALL_CORE_H
#define SHARK_CALL_CORE_H

#include "compare.h"
#include "sites/site.h"

enum { CORE_SECONDS = 1, CORE_MEMORY_MB = 1024 };

/* Work that is done once, such as building a table, may take this many times a call's limit. */
enum { SET_UP_FACTOR = 10 };

/* A sanitized build gets this many times the memory, which the other builds are held to. */
enum { SANITIZER_MEMORY_FACTOR = 3 };

/* A board as a process is given it. */
typedef struct {
    uint32_t times; /* in a row */
    bool once;      /* the core is called with a trace only, and not again without one */
    shark_board board;
} step;

typedef struct {
    double seconds;        /* of CPU time for a call; one that takes longer is made again */
    double set_up_seconds; /* for a call that has not been made again yet */
    long memory_mb;        /* for each build of the core in the process */
} call_limits;

typedef enum {
    NO_FAILURE,
    FAILED_MISMATCH,
    FAILED_LEAK,
    FAILED_MEMORY,
    FAILED_TRACE_OVERRUN /* a sanitizer stopped a write just past the trace's last meal */
} call_failure;

/* In memory that the process shares with whoever watches its time. */
typedef struct {
    call_limits limits;
    volatile uint64_t ticks;         /* goes up whenever the clock should start again */
    volatile double seconds_allowed; /* from the last tick */
    volatile bool in_call;           /* still set if the process died in the core */
    volatile call_failure failure;
} call_status;

typedef int solver(const shark_board *board, shark_trace *trace);

typedef struct {
    solver *core;
    call_status *status;
    long *memory_kb;         /* what this build of the core has added to the process's peak */
    site_readings *readings; /* gets the sites of the last call; or NULL */
    bool once;
    bool is_sanitized; /* this build is, and not just its process */
    bool is_last;      /* of this process, so that a leak check is not put off */
} core_call;

/* Where the core writes, for a debugger to watch. */
extern shark_trace *shark_trace_of_core;

/* The board as a core gets it: the cells past side * side hold leftovers that follow from the
 * board, so that a core that reads them fails in the same way each time. */
void fill_leftovers(const shark_board *board, shark_board *out);

/* Returns false, with the status's `failure` set, if the core leaks or takes too much memory. */
bool call_core(core_call how, const shark_board *input, answer *out);

#endif
