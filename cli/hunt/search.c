/* Only the first worker waits out the full time limit. The others give up early and leave the
 * board to it, so a program that hangs often is still searched for a wrong answer meanwhile. */
#include "hunt/hunt.h"

#include "report/summary.h"
#include "system/status.h"

#include <math.h>
#include <stdlib.h>

/* How long to look on after a failure, for a worse one or a simpler board. */
static double afterthought_seconds(const hunt *self) {
    return fmin(fmax(1.5, 50 * self->subject.allowed.shortest_seconds), 5);
}

/* The largest first: if a program is too slow anywhere, it is there. */
static bool take_postponed(hunt *self, worker *slot) {
    for (int from_corpus = 1; from_corpus >= 0; from_corpus--) {
        board_list *list = &self->postponed[from_corpus];
        if (list->count > 0) {
            boards_sort(list);
            slot->board = list->items[--list->count].board;
            slot->from_corpus = from_corpus;
            free(list->items[list->count].path);
            return true;
        }
    }
    return false;
}

static bool take_board(hunt *self, worker *slot, bool patient) {
    const attempt *failure = &self->failure;
    if (patient && now() < self->deadline + self->subject.allowed.seconds &&
        take_postponed(self, slot))
        return true;
    if (now() >= self->deadline && (self->tried > 0 || !patient))
        return false;
    slot->from_corpus = true;
    while (supply_from_corpus(&self->boards, &slot->board))
        if (failure->said != WRONG_ANSWER || shark_board_compare(&slot->board, &failure->board) < 0)
            return true;
    slot->from_corpus = false;
    /* Debug prints leave the answer readable, so they do not stop the search for a wrong one. */
    if (failure->said > DEBUG_PRINTS)
        return false;
    slot->board = supply_new(&self->boards);
    return true;
}

static void take_result(hunt *self, const worker *slot, attempt *result) {
    result->board = slot->board;
    judge(result);
    if (result->said == UNFINISHED)
        return;
    if (result->said == TOO_SLOW && slot->runner.cpu_limit < self->subject.allowed.seconds) {
        boards_add(&self->postponed[slot->from_corpus], &slot->board, "");
        return;
    }
    self->tried++;
    self->tried_from_corpus += slot->from_corpus;
    records_try(&self->reached, &slot->board);
    if (result->said <= DEBUG_PRINTS) {
        double *slowest = &self->slowest_pass[slot->board.side];
        *slowest = fmax(*slowest, fmax(result->run.cpu_seconds, 0.001)); /* 0 means none yet */
    }

    attempt *failure = &self->failure;
    if (result->said > DEBUG_PRINTS && failure->said <= DEBUG_PRINTS)
        self->deadline = now() + afterthought_seconds(self);
    if (result->said > failure->said || (result->said != PASSED && result->said == failure->said &&
                                         shark_board_compare(&result->board, &failure->board) < 0))
        *failure = *result;
}

/* Returns whether any worker is busy with a board that still matters. */
static bool keep_workers_busy(hunt *self) {
    bool failed = self->failure.said > DEBUG_PRINTS;
    bool busy = false;
    for (size_t i = 0; i < self->worker_count; i++) {
        worker *slot = &self->workers[i];
        bool patient = i == 0 && !failed;
        bool wanted = i < (size_t)self->plan.jobs;
        if (wanted && !slot->runner.busy && take_board(self, slot, patient))
            runner_start(&slot->runner, &slot->board,
                         patient ? self->subject.allowed.seconds
                                 : hunt_short_limit(self, slot->board.side));
        /* Nothing that a long run could show outranks a failure already in hand. */
        if (failed && slot->runner.busy)
            slot->runner.cpu_limit =
                fmin(slot->runner.cpu_limit, hunt_short_limit(self, slot->board.side));
        busy |= slot->runner.busy;
    }
    return busy;
}

void hunt_search(hunt *self) {
    double start = now();
    while (!interrupted() && keep_workers_busy(self)) {
        runners_await(self->runners, self->worker_count);
        attempt result;
        for (size_t i = 0; i < self->worker_count; i++)
            if (runner_poll(self->runners[i], &result.run))
                take_result(self, &self->workers[i], &result);
        if (progress_is_due())
            show_progress(text_of("%.0fs left, %s boards, %.0f/s | %s",
                                  fmax(0, self->deadline - now()), grouped(self->tried).s,
                                  (double)self->tried / (now() - start),
                                  headline_records(&self->reached).s)
                              .s);
    }
    clear_progress();
    self->search_seconds = now() - start;
    if (interrupted())
        hunt_stop_workers(self);
}
