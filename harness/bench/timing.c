#include "bench/timing.h"

#include "os/console.h"

#include <math.h>
#include <stdlib.h>

enum { ROUNDS = 21, LEAST_BOARDS = 20 };

/* A slow core gets fewer boards, so that a round takes no longer than this. */
static const double longest_round_seconds = 0.015;

typedef struct {
    subject *const *probes;
    const board_kind *kind;
    rng random;
    sequence warm_up; /* which each run starts with, so that it does not time a cold process */
    timing *out;
} match;

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static const probe_block *run_once(match *self, int which, sequence calls, GError **error) {
    outcome result;
    probe_time_after(self->probes[which], self->warm_up.count);
    subject_run(self->probes[which], calls, (run_options){0}, &result);
    probe_time_after(self->probes[which], 0);
    if (has_failed(&result))
        self->out->found = finding_new(self->probes[which], calls, &result);
    self->out->at_fault = which;
    return has_verdict(&result, error) && !has_failed(&result) ? probe_block_of(self->probes[which])
                                                               : NULL;
}

/* A board's time is the better of two runs, which leaves out most of what disturbs one. */
static void note_worst_board(match *self, sequence calls, double *const best[CONTENDERS],
                             size_t count) {
    timing *out = self->out;
    for (size_t i = 0; i < count; i++) {
        double loss = best[TESTED][i] - best[AGAINST][i];
        if (out->worst_board.side &&
            loss <= out->worst_seconds[TESTED] - out->worst_seconds[AGAINST])
            continue;
        out->worst_board = sequence_step_at(calls, self->warm_up.count + i + 1)->board;
        out->worst_seconds[TESTED] = best[TESTED][i];
        out->worst_seconds[AGAINST] = best[AGAINST][i];
    }
}

/* Each round has boards of its own, so a core that remembers its answers gains nothing. Only the
 * first run on them counts for the ratio. */
static bool play_round(match *self, int round, size_t count, double seconds[CONTENDERS],
                       GError **error) {
    g_auto(sequence) calls = sequence_copy(self->warm_up);
    add_boards_of_kind(&calls, self->kind, count, &self->random);
    g_autofree double *all_best = g_new(double, CONTENDERS *count);
    double *const best[CONTENDERS] = {all_best, all_best + count};
    for (int turn = 0; turn < 2 * CONTENDERS; turn++) {
        int which = (round + turn) % CONTENDERS; /* each goes first in every other round */
        const probe_block *block = run_once(self, which, calls, error);
        if (!block)
            return false;
        if (turn < CONTENDERS)
            seconds[which] = block->cpu_seconds / (double)count;
        for (size_t i = 0; i < count; i++)
            best[which][i] =
                fmin(turn < CONTENDERS ? INFINITY : best[which][i], block->board_seconds[i]);
    }
    note_worst_board(self, calls, best, count);
    return true;
}

static bool play_match(match *self, GError **error) {
    double pair[CONTENDERS];
    if (!play_round(self, 0, LEAST_BOARDS, pair, error))
        return false;
    double affordable = longest_round_seconds / fmax(pair[TESTED], pair[AGAINST]);
    size_t count = (size_t)CLAMP(affordable, LEAST_BOARDS, (double)self->kind->boards);
    double seconds[CONTENDERS][ROUNDS];
    double ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        if (!play_round(self, round, count, pair, error))
            return false;
        seconds[TESTED][round] = pair[TESTED];
        seconds[AGAINST][round] = pair[AGAINST];
        ratios[round] = pair[TESTED] / pair[AGAINST];
    }
    for (int which = 0; which < CONTENDERS; which++) {
        qsort(seconds[which], ROUNDS, sizeof(double), ascending);
        self->out->seconds[which] = seconds[which][ROUNDS / 2];
    }
    qsort(ratios, ROUNDS, sizeof(double), ascending);
    self->out->ratio = ratios[ROUNDS / 2];
    self->out->least = ratios[ROUNDS / 10];
    self->out->most = ratios[ROUNDS - 1 - ROUNDS / 10];
    return true;
}

bool time_in_turn(subject *const probes[CONTENDERS], const board_kind *kind, uint64_t seed,
                  timing *out, GError **error) {
    *out = (timing){0};
    match self = {probes, kind, {seed}, .out = out};
    add_boards_of_kind(&self.warm_up, kind, MAX(kind->boards / 8, LEAST_BOARDS), &self.random);
    bool timed = play_match(&self, error);
    sequence_clear(&self.warm_up);
    return timed;
}
