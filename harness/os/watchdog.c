#include "os/watchdog.h"

#include "os/console.h"
#include "os/processes.h"

breach watchdog_check(watchdog *self, const child *watched) {
    guint64 progress = self->progress ? *self->progress : 0;
    usage used = usage_of_session(watched->keeper, self->with_runaways);
    if (self->last_check == 0 || progress != self->last_progress) {
        self->last_progress = progress;
        self->last_check = now();
        self->cpu_before = used.cpu_seconds;
        self->cpu_used = self->idle = 0;
    }
    /* A longer gap means that this process was itself held up, and saw nothing. */
    double elapsed = MIN(now() - self->last_check, 0.5);
    double worked = used.cpu_seconds - self->cpu_before - self->cpu_used;
    /* Waiting for a processor is not idling, so a busy machine fails no one. */
    if (!used.runnable && worked < elapsed)
        self->idle += elapsed - worked;
    self->last_check = now();
    bool was_in_overhead = self->in_overhead;
    self->in_overhead = self->overhead && *self->overhead;
    if (was_in_overhead || self->in_overhead)
        self->cpu_before += worked;
    else
        self->cpu_used += worked;
    self->most_memory = MAX(self->most_memory, used.memory_bytes);

    if (used.memory_bytes > self->memory_bytes)
        return OVER_MEMORY;
    if (self->output_bytes && MAX(watched->output.size, watched->errors.size) > self->output_bytes)
        return OVER_OUTPUT;
    if (self->cpu_used > self->cpu_seconds)
        return OVER_TIME;
    return self->idle > 2 * self->cpu_seconds ? STALLED : WITHIN_LIMITS;
}
