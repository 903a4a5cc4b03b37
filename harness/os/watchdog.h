/* Limits on the time and the memory of what is running, for a runner and for a campaign's jobs. */
#ifndef SHARK_WATCHDOG_H
#define SHARK_WATCHDOG_H

#include "os/processes.h"

#include <stdint.h>

typedef enum {
    WITHIN_LIMITS,
    OVER_TIME,
    STALLED, /* asleep or blocked for twice the CPU limit */
    OVER_MEMORY,
    OVER_OUTPUT
} exceeded_limit;

typedef struct {
    const volatile double *cpu_seconds; /* the process may change it as it runs */
    const volatile uint64_t *ticks;     /* the clock starts again when this changes; or NULL */
    size_t memory_bytes;

    /* Asked once about a call that has run for `after_seconds`, which goes on meanwhile. It may
     * allow that call more time. */
    struct {
        double after_seconds;
        double (*seconds_allowed)(void *context); /* or NULL */
        void *context;
    } second_opinion;

    /* These start at zero. */
    bool has_asked;
    double extended_seconds;
    uint64_t last_ticks;
    double last_check, cpu_before, cpu_used, idle;
    size_t most_memory;
} watchdog;

/* Call it a few times a second or more. The clock starts at the first check. */
exceeded_limit watchdog_check(watchdog *self, usage used);

#endif
