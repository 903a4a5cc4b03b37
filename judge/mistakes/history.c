#include "mistakes/mistakes.h"

enum { MOST_PASSES = 3000, MOST_FAILURES = 1000 };

run_history *history_new(void) {
    return COPY(&(run_history){.observations = new_array(sizeof(observation))});
}

void history_add(run_history *self, const shark_board *board, const outcome *result) {
    HOLD(&self->lock);
    if (has_failed(result) ? self->failures++ < MOST_FAILURES : self->passes++ < MOST_PASSES)
        g_array_append_vals(self->observations, &(observation){*board, result->kind, result->got},
                            1);
}
