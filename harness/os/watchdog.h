/* Limits on a running child's time, memory and output. */
#ifndef SHARK_WATCHDOG_H
#define SHARK_WATCHDOG_H

#include "os/child.h"

typedef enum {
    WITHIN_LIMITS,
    OVER_TIME,
    STALLED, /* asleep or blocked for twice the CPU limit */
    OVER_MEMORY,
    OVER_OUTPUT
} breach;

/* Set the first six fields, and zero the rest. */
typedef struct {
    double cpu_seconds;
    size_t memory_bytes;
    size_t output_bytes;              /* or 0 for no limit */
    const volatile guint64 *progress; /* if not NULL, the clock restarts whenever this changes */
    const volatile bool *overhead;    /* if not NULL, work is not counted while this is set */
    bool with_runaways;               /* see usage_of_session */

    guint64 last_progress;
    double last_check, cpu_before, cpu_used, idle;
    bool in_overhead;
    size_t most_memory;
} watchdog;

/* Call it every few hundredths of a second. The clock starts at the first check. */
breach watchdog_check(watchdog *self, const child *watched);

#endif
