#include "hunt/hunt.h"

#include <math.h>

void hunt_stop_workers(hunt *self) {
    for (size_t i = 0; i < self->worker_count; i++)
        runner_stop(self->runners[i]);
}

static void configure(const hunt *self, runner *slot, bool warm) {
    runner_stop(slot);
    slot->program = warm ? self->subject.warm : self->subject.cold;
    slot->warm = warm;
    slot->memory_limit = self->subject.allowed.memory_mb * MEBIBYTE;
}

void hunt_set_warm(hunt *self, bool warm) {
    self->warm = warm;
    for (size_t i = 0; i < self->worker_count; i++)
        configure(self, self->runners[i], warm);
}

static void try_on(runner *slot, const shark_board *board, double seconds, attempt *result) {
    result->board = *board;
    runner_run(slot, board, seconds, &result->run);
    judge(result);
}

void hunt_try(hunt *self, const shark_board *board, double seconds, attempt *result) {
    try_on(self->runners[0], board, seconds, result);
}

void hunt_try_fresh(hunt *self, const shark_board *board, double seconds, attempt *result) {
    runner *spare = self->runners[1];
    configure(self, spare, false);
    try_on(spare, board, seconds, result);
    configure(self, spare, self->warm);
}

void hunt_try_fresh_together(hunt *self, attempt results[], size_t count) {
    bool warm = self->warm;
    hunt_set_warm(self, false);
    for (size_t i = 0; i < count; i++)
        runner_start(self->runners[i], &results[i].board, self->subject.allowed.seconds);
    for (size_t left = count; left > 0;) {
        runners_await(self->runners, count);
        for (size_t i = 0; i < count; i++) {
            if (runner_poll(self->runners[i], &results[i].run)) {
                judge(&results[i]);
                left--;
            }
        }
    }
    hunt_set_warm(self, warm);
}

double hunt_short_limit(const hunt *self, int side) {
    /* The smallest board that has passed shows the cost of starting. */
    double start_up = 0;
    double slowest = 0;
    for (int passed = 0; passed <= SHARK_MAX_SIDE; passed++) {
        start_up = start_up > 0 ? start_up : self->slowest_pass[passed];
        slowest = fmax(slowest, passed <= side ? self->slowest_pass[passed] : 0);
    }
    const allowance *allowed = &self->subject.allowed;
    double limit = fmax(3 * start_up, fmin(3 * slowest, allowed->seconds / 10));
    return fmin(fmax(limit, allowed->shortest_seconds), allowed->seconds);
}
