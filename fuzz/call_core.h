/* The one place where a core is called, and what it is held to there. A fuzz target and a probe
 * both call it. */
#ifndef SHARK_CALL_CORE_H
#define SHARK_CALL_CORE_H

#include "compare.h"
#include "sites/site.h"

enum { CORE_SECONDS = 1, CORE_MEMORY_MB = 1024 };

/* Work that is done once, such as building a table, may take this many times a call's limit. */
enum { SET_UP_FACTOR = 10 };

/* A sanitized build gets this many times the memory, which the other builds are held to. */
enum { SANITIZER_MEMORY_FACTOR = 3 };

/* A build that ships has Linux's usual stack. Any other has larger frames, and gets all of the
 * process's. */
enum { SHIPPING_STACK_MB = 8, PROCESS_STACK_MB = 64 };

/* A program calls the core with no trace, which may take another path. */
typedef enum { BOTH_WAYS, WITH_TRACE, WITHOUT_TRACE, CALL_STYLES } call_style;

/* A board as a process is given it. */
typedef struct {
    uint32_t times; /* in a row */
    call_style style;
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
    FAILED_STACK,         /* it overflowed, in a process with no sanitizer to say so */
    FAILED_TRACE_OVERRUN, /* a sanitizer stopped a write just past the trace's last meal */
    FAILED_OTHERWISE      /* a sanitizer ended the process */
} call_failure;

/* In memory that the process shares with whoever watches its time. */
typedef struct {
    call_limits limits;
    volatile uint64_t ticks;         /* goes up whenever the clock should start again */
    volatile double seconds_allowed; /* from the last tick */
    volatile bool in_call;           /* still set if the process died in the core */
    volatile call_failure failure;

    /* Of the last call. */
    volatile bool ships, is_made_again;
    shark_board board;
} call_status;

typedef int solver(const shark_board *board, shark_trace *trace);

/* One build of the core, in this process. */
typedef struct {
    solver *solve;
    call_status *status;
    long *memory_kb;         /* what it has added to the process's peak */
    site_readings *readings; /* gets the sites of its last call; or NULL */
    bool is_sanitized;       /* itself, and not just its process */
    bool ships;
} core_build;

/* Where the core writes, for a debugger to watch. */
extern shark_trace *shark_trace_of_core;

/* The board as a core gets it: the cells past side * side hold leftovers that follow from the
 * board, so that a core that reads them fails in the same way each time. */
void fill_leftovers(const shark_board *board, shark_board *out);

/* Returns false, with the status's `failure` set, if the core leaks or takes too much memory. */
bool call_core(const core_build *build, call_style style, const shark_board *input, answer *out);

/* Leak checks thin out, so a process ends with this one. Returns as call_core does. */
bool finish_calls(call_status *status);

#endif
