#include "mistakes/mistakes.h"

enum { MOST_PASSES = 3000, MOST_FAILURES = 1000 };

run_history *history_new(void) {
    run_history *self = NEW(run_history, 1);
    self->observations = new_array(sizeof(observation));
    return self;
}

void history_add(run_history *self, const shark_board *board, const outcome *result) {
    g_mutex_lock(&self->lock);
    if (has_failed(result) ? self->failures++ < MOST_FAILURES : self->passes++ < MOST_PASSES)
        g_array_append_vals(self->observations, &(observation){*board, result->kind, result->got},
                            1);
    g_mutex_unlock(&self->lock);
}
