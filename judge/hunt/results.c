/* Keeps what the runs of a hunt have shown so far. */
#include "hunt/progress.h"

static void raise_to(worst_case *most, double amount, const shark_board *board) {
    if (amount > most->amount || !most->board.side)
        *most = (worst_case){amount, *board};
}

void count_run(hunt *self, const shark_board *board, const outcome *result) {
    self->tried++;
    raise_to(&self->slowest, result->cpu_seconds, board);
    raise_to(&self->largest, (double)result->peak_memory, board);
}

/* Debug prints leave the answer readable, so they do not stop the search for a wrong one. */
bool has_failure(const hunt *self) {
    return self->worst.kind > DEBUG_PRINTS || self->worst.kind == UNRUNNABLE;
}

static bool is_worse(const hunt *self, const shark_board *board, const outcome *result) {
    if (result->kind == UNRUNNABLE)
        return !has_failure(self);
    if (!has_failed(result) || result->kind < self->worst.kind)
        return false;
    if (result->kind > self->worst.kind)
        return true;
    /* A warm run's failure may be a false alarm, and must not take the place of a fresh one's. */
    if (result->fresh != self->worst.fresh)
        return result->fresh;
    return shark_board_compare(board, &self->worst_board) < 0;
}

void record_result(hunt *self, const shark_board *board, const outcome *result) {
    if (result->kind == UNFINISHED)
        g_array_prepend_vals(self->pending, board, 1);
    if (result->kind > DEBUG_PRINTS)
        g_array_append_vals(self->failed, board, 1);
    if (result->kind >= PASSED && !is_suspicion(result))
        count_run(self, board, result);
    if (is_worse(self, board, result)) {
        self->worst = *result;
        self->worst_board = *board;
    }
}
