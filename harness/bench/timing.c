#include "bench/bench.h"

/* A run's first boards are not timed, since its process is cold. */
enum { ROUNDS = 21, WARM_UP_BOARDS = 20, LEAST_BOARDS = 20 };

/* A slow core gets fewer boards, so that a round takes no longer than this. */
static const double longest_round_seconds = 0.015;

/* A run that is slower than its repeat by this much has lost its processor for a while. */
static const double time_slice = 0.0002;

/* One cell in ten keeps its fish. */
static void generate_sparse(shark_board *board, int side, rng *random) {
    generate_uniform(board, side, random);
    for (int cell = 0; cell < side * side; cell++)
        if (board->cells[cell] != SHARK_MARK && !rng_one_in(random, 10))
            board->cells[cell] = 0;
}

static void generate_corridor(shark_board *board, int side, rng *random) {
    anneal_corridor(board, side, 1, random);
}

/* A corridor takes far longer to make than to solve, so a round has few. */
const board_kind board_kinds[BOARD_KINDS] = {{"uniform", generate_uniform, SHARK_MAX_SIDE, 400},
                                             {"crowded", generate_crowded, SHARK_MAX_SIDE, 400},
                                             {"sparse", generate_sparse, SHARK_MAX_SIDE, 400},
                                             {"maze", generate_maze, SHARK_MAX_SIDE, 400},
                                             {"corridor", generate_corridor, SHARK_MAX_SIDE, 30},
                                             {"uniform", generate_uniform, 10, 1600},
                                             {"uniform", generate_uniform, 5, 6400}};

typedef struct {
    double seconds[CORES]; /* They are for one board. */
} round_times;

static int by_ratio(const void *left, const void *right) {
    const double *a = ((const round_times *)left)->seconds;
    const double *b = ((const round_times *)right)->seconds;
    return HIGHEST_FIRST(b[NEW_CORE] * a[OLD_CORE], a[NEW_CORE] * b[OLD_CORE]);
}

static double ratio_of(round_times round) {
    return round.seconds[NEW_CORE] / round.seconds[OLD_CORE];
}

/* Each core runs the boards twice. A core that remembers its answers would gain from the repeat, so
 * that only shows which first runs were disturbed. */
static bool play_round(subject *const probes[CORES], sequence calls, int first, round_times *sum,
                       timing *out, GError **error) {
    static double times[2][CORES][MOST_TIMED_BOARDS];
    for (int turn = 0; turn < 2 * CORES; turn++) {
        int which = out->at_fault = (first + turn) % CORES;
        outcome result = subject_run(probes[which], calls, (run_options){0});
        if (has_failed(&result))
            out->found = finding_new(probes[which], calls, &result);
        if (!has_verdict(&result, error) || out->found)
            return false;
        memcpy(times[turn / CORES][which], as_probe(probes[which])->block->seconds, sizeof **times);
    }
    for (size_t i = WARM_UP_BOARDS; i < calls.count; i++) {
        double best[CORES];
        for (int which = 0; which < CORES; which++) {
            best[which] = fmin(times[0][which][i], times[1][which][i]);
            double seconds =
                times[0][which][i] < best[which] + time_slice ? times[0][which][i] : best[which];
            sum->seconds[which] += seconds / (double)(calls.count - WARM_UP_BOARDS);
        }
        if (!out->worst_board.side || time_lost(best) > time_lost(out->worst_seconds)) {
            out->worst_board = sequence_step_at(calls, i + 1)->board;
            memcpy(out->worst_seconds, best, sizeof best);
        }
    }
    return true;
}

/* Each round has boards of its own, and each core goes first in every other. One more round comes
 * before them, to see how many boards fit. */
bool time_in_turn(subject *const probes[CORES], const board_kind *kind, uint64_t seed, timing *out,
                  GError **error) {
    *out = (timing){0};
    rng random = {seed};
    round_times all[ROUNDS + 1] = {0};
    for (int round = 0, boards = LEAST_BOARDS; round <= ROUNDS; round++) {
        g_auto(sequence) calls = {0};
        for (step next = {1, WITHOUT_TRACE}; (int)calls.count < WARM_UP_BOARDS + boards;
             sequence_append(&calls, &next))
            kind->make(&next.board, kind->side, &random);
        if (!play_round(probes, calls, round, &all[round], out, error))
            return false;
        double affordable =
            longest_round_seconds / fmax(all->seconds[NEW_CORE], all->seconds[OLD_CORE]);
        boards = (int)CLAMP(affordable, (double)LEAST_BOARDS, kind->boards);
    }
    round_times *rounds = all + 1;
    qsort(rounds, ROUNDS, sizeof *rounds, by_ratio);
    memcpy(out->seconds, rounds[ROUNDS / 2].seconds, sizeof out->seconds);
    out->ratio = ratio_of(rounds[ROUNDS / 2]);
    out->least = ratio_of(rounds[ROUNDS / 10]);
    out->most = ratio_of(rounds[ROUNDS - 1 - ROUNDS / 10]);
    return true;
}
