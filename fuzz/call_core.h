#ifndef SHARK_CALL_CORE_H
#define SHARK_CALL_CORE_H

#include "compare.h"
#include "sites/site.h"

#include <stdlib.h>
#include <string.h>

/* ---- call_core.c is the one place where a core is called, and held to its limits. The fuzz target
 * and the probe both use it. */

enum { CORE_MEMORY_MB = 1024 };

/* A sanitized build gets this many times the memory, which the other builds are held to. */
enum { SANITIZER_MEMORY_FACTOR = 3 };

/* A shipping build has Linux's usual stack. Any other has larger frames, and gets all of the
 * process's. */
enum { SHIPPING_STACK_MB = 8, PROCESS_STACK_MB = 64 };

/* A program calls the core with no trace, which may take another path. */
typedef enum { BOTH_WAYS, WITH_TRACE, WITHOUT_TRACE, CALL_STYLES } call_style;

/* A step is a board as a process is given it. */
typedef struct {
    uint32_t times; /* It is given this many times in a row. */
    call_style style;
    shark_board board;
} step;

typedef struct {
    double seconds;        /* A call that takes more CPU time than this is made again. */
    double set_up_seconds; /* This holds until a call is made again. */
    long memory_mb;        /* This holds for each build of the core in the process. */
    bool is_timed;         /* The clock is to be exact, which makes it slower. */
    bool zero_unused;      /* The cells past the board are to hold 0, and not garbage. */
} call_limits;

typedef enum {
    NO_FAILURE,
    FAILED_MISMATCH,
    FAILED_LEAK,
    FAILED_MEMORY,
    FAILED_STACK,         /* It overflowed, in a process with no sanitizer to say so. */
    FAILED_TRACE_OVERRUN, /* A sanitizer stopped a write just past the trace's last meal. */
    FAILED_OTHERWISE      /* A sanitizer ended the process. */
} call_failure;

/* This is in memory that the process shares with its watchdog. */
typedef struct {
    call_limits limits;
    volatile uint64_t ticks;         /* It goes up whenever the clock should start again. */
    volatile double seconds_allowed; /* They count from the last tick. */
    volatile bool in_call;           /* It is still set if the process died in the core. */
    volatile call_failure failure;
    answer wrong; /* After FAILED_MISMATCH, this is the answer that the oracle did not share. */

    /* The rest describes the last call. */
    volatile bool ships, is_retry;
    shark_board board;
    double seconds; /* They are on the wall, and only as exact as `is_timed` asks. */
} call_status;

typedef int solver(const shark_board *board, shark_trace *trace);

/* This is one build of the core, in this process. */
typedef struct {
    solver *solve;
    call_status *status;
    long *memory_kb;         /* It has added this much to the process's peak. */
    site_readings *readings; /* Unless it is NULL, it gets the sites of each call. */
    bool is_sanitized;       /* This is true of the build, and not just of its process. */
    bool ships;
} core_build;

/* The core writes its trace here, where a debugger can watch. */
extern shark_trace *shark_trace_of_core;

/* Makes the board as a core gets it. The cells past side * side hold garbage that follows from the
 * board, so a core that reads them fails in the same way each time. */
void fill_unused_cells(const shark_board *board, shark_board *out);

/* Returns false, with the status's `failure` set, if the core leaks or takes too much memory. */
bool call_core(const core_build *build, call_style style, const shark_board *board, answer *out);

/* ---- guard.c catches the call in which a core leaks or takes too much memory. An engine notices
 * late or never, and blames whichever board comes next. */

void guard_before_call(void);

/* LeakSanitizer's checks are slow, so for a core that keeps memory they grow ever rarer. */
call_failure guard_after_call(const core_build *build, double coarse_time);

/* Returns whether the last call allocated more blocks than it freed. */
bool guard_saw_blocks_kept(void);

/* A process ends with this check, which is never put off. It returns as call_core does. */
bool passes_last_leak_check(call_status *status);

#endif
