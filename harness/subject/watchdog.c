#include "subject/subject.h"

/* A longer gap between checks means that this process was itself held up, and saw nothing. */
static const double longest_gap = 0.5;

outcome_kind watchdog_check(watchdog *self, usage used) {
    /* The process may tick just now, so the limit is read on both sides of that. */
    double allowed = *self->cpu_seconds;
    uint64_t ticks = self->ticks ? *self->ticks : 0;
    allowed = MAX(allowed, *self->cpu_seconds);
    if (self->last_check == 0 || ticks != self->last_ticks) {
        self->last_ticks = ticks;
        self->last_check = now();
        self->cpu_before = used.cpu_seconds;
        self->cpu_used = 0;
        self->idle = 0;
        self->has_asked = false;
        self->extended_seconds = 0;
    }
    double elapsed = MIN(now() - self->last_check, longest_gap);
    double worked = used.cpu_seconds - self->cpu_before - self->cpu_used;
    /* Waiting for a processor is not idling, so a busy machine fails no one. */
    if (!used.runnable && worked < elapsed)
        self->idle += elapsed - worked;
    self->last_check = now();
    self->cpu_used += worked;
    self->peak_memory = MAX(self->peak_memory, used.memory_bytes);

    if (used.memory_bytes > self->memory_bytes)
        return OUT_OF_MEMORY;
    if (self->extend && !self->has_asked && self->cpu_used > self->ask_after) {
        self->has_asked = true;
        self->extended_seconds = self->extend(self->context);
    }
    self->stalled = self->idle > 2 * allowed;
    return self->stalled || self->cpu_used > MAX(allowed, self->extended_seconds) ? TOO_SLOW
                                                                                  : PASSED;
}
