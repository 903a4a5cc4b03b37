#include "bench/timing.h"

#include "cores/probe.h"
#include "os/console.h"

#include <math.h>
#include <stdlib.h>

enum { ROUNDS = 21, LEAST_BOARDS = 20 };

/* A slow core gets fewer boards, so that a round takes no longer than this. */
static const double longest_round_seconds = 0.03;

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static bool run_once(subject *probe, sequence boards, GError **error) {
    outcome result;
    subject_run(probe, boards, (run_options){0}, &result);
    if (has_failed(&result))
        return refuse(error, "a core that had passed these boards failed while it was being timed");
    return has_verdict(&result, error);
}

/* Returns how many of the boards to use. */
static size_t count_for(subject *const probes[CONTENDERS], sequence boards, GError **error) {
    double slowest = 0;
    for (int which = 0; which < CONTENDERS; which++) {
        if (!run_once(probes[which], boards, error))
            return 0;
        slowest = fmax(slowest, probe_block_of(probes[which])->cpu_seconds);
    }
    double share = fmin(longest_round_seconds / slowest, 1);
    return MAX((size_t)(share * (double)boards.count), LEAST_BOARDS);
}

/* Each board's time is its best over the rounds, which leaves out what disturbed the others. */
static void find_worst_board(sequence boards, double *const best[CONTENDERS], timing *out) {
    size_t worst = 0;
    for (size_t i = 0; i < boards.count; i++)
        if (best[TESTED][i] - best[AGAINST][i] > best[TESTED][worst] - best[AGAINST][worst])
            worst = i;
    out->worst_board = sequence_step_at(boards, worst + 1)->board;
    for (int which = 0; which < CONTENDERS; which++)
        out->worst_seconds[which] = best[which][worst];
}

bool time_in_turn(subject *const probes[CONTENDERS], sequence boards, timing *out, GError **error) {
    size_t count = count_for(probes, boards, error);
    if (count == 0)
        return false;
    boards = sequence_tail(boards, count);
    g_autofree double *all_best = g_new(double, CONTENDERS *count);
    double *const best[CONTENDERS] = {all_best, all_best + count};
    double seconds[CONTENDERS][ROUNDS];
    double ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        for (int turn = 0; turn < CONTENDERS; turn++) {
            int which = (round + turn) % CONTENDERS; /* each goes first in every other round */
            if (!run_once(probes[which], boards, error))
                return false;
            const probe_block *block = probe_block_of(probes[which]);
            seconds[which][round] = block->cpu_seconds / (double)count;
            for (size_t i = 0; i < count; i++)
                best[which][i] =
                    fmin(round > 0 ? best[which][i] : INFINITY, block->board_seconds[i]);
        }
        ratios[round] = seconds[TESTED][round] / seconds[AGAINST][round];
    }
    for (int which = 0; which < CONTENDERS; which++) {
        qsort(seconds[which], ROUNDS, sizeof(double), ascending);
        out->seconds[which] = seconds[which][ROUNDS / 2];
    }
    qsort(ratios, ROUNDS, sizeof(double), ascending);
    out->ratio = ratios[ROUNDS / 2];
    out->least = ratios[ROUNDS / 10];
    out->most = ratios[ROUNDS - 1 - ROUNDS / 10];
    find_worst_board(boards, best, out);
    return true;
}
