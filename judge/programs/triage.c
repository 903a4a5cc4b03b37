/* Triage of a program adds to that of a core: a warm runner may be to blame, a slow board may need
 * stretching, and a hash seed may matter. */
#include "programs/program.h"

/* A warm runner is tried this often, each time after this many of the boards that have passed. */
enum { WARM_TRIALS = 3, EARLIER_BOARDS = 100 };
enum { OTHER_SEEDS = 12 };
static const double warm_trial_seconds = 5;
/* A stretched board aims this far past a limit, so that it breaks it on every run. */
static const double stretch_margin = 1.2;

/* The shrunk board only broke the short limit. This stretches it until it breaks a full one, by how
 * its cost grows with the side. */
static void stretch_until_runaway(subject *tested, finding *found, const shark_board *small) {
    int last_side = 0;
    double last_share = 0;
    for (int side = small->side; side <= SHARK_MAX_SIDE;) {
        shark_board board = scale_board(small, side);
        bool is_certain = found->failure.full_time && found->failure.fresh;
        if (is_certain && shark_board_compare(&board, finding_board(found)) >= 0)
            return;
        outcome result = subject_run(tested, SINGLE(board),
                                     (run_options){.fresh = true, .seed = found->failure.seed});
        if (has_failed(&result))
            finding_set(found, tested, SINGLE(board), &result);
        if (result.kind != PASSED)
            return;
        found->finite = true;
        double share =
            MAX(result.cpu_seconds / tested->limits.seconds,
                (double)result.peak_memory / (double)(tested->limits.memory_mb * MEBIBYTE));
        int next = side + 2;
        if (last_side > 0) {
            double power = log(share / last_share) / log((double)side / last_side);
            double needed = side * pow(stretch_margin / share, 1 / power);
            if (!(power > 1 && needed < stretch_margin * (double)SHARK_MAX_SIDE))
                return;
            next = MAX(MIN((int)ceil(needed), SHARK_MAX_SIDE), side + 1);
        }
        last_share = share;
        last_side = side;
        side = next;
    }
}

/* Returns the run at which a new warm runner first fails on these calls, or 0. */
static uint64_t first_warm_failure(subject *tested, const finding *found, sequence calls) {
    double seconds =
        warm_trial_seconds + tested->limits.seconds * (found->failure.kind == TOO_SLOW);
    run_options options = {0, now() + seconds, .new_runner = true, .seed = found->failure.seed};
    outcome result = subject_run(tested, calls, options);
    return result.kind > DEBUG_PRINTS ? result.boards : 0;
}

/* The board is given again and again, at first between others. What a runner keeps from run to run
 * spoils the same run every time, and chance does not. */
static certainty judge_warm_failure(subject *tested, const run_history *history,
                                    const finding *found) {
    g_auto(sequence) calls = {0};
    const GArray *earlier = history->observations;
    for (guint i = earlier->len - MIN(earlier->len, EARLIER_BOARDS); i < earlier->len; i++) {
        const observation *other = &g_array_index(earlier, observation, i);
        sequence_append(&calls, &(step){1, BOTH_WAYS, *finding_board(found)});
        if (other->kind == PASSED)
            sequence_append(&calls, &(step){1, BOTH_WAYS, other->board});
    }
    sequence_append(&calls, &(step){REPEATS_TO_TRY, BOTH_WAYS, *finding_board(found)});
    uint64_t first = first_warm_failure(tested, found, calls);
    for (int trial = 1; first > 0 && trial < WARM_TRIALS; trial++) {
        uint64_t again = first_warm_failure(tested, found, calls);
        if (MAX(first, again) - MIN(first, again) > first / 20)
            return FLAKY;
    }
    return first > 0 ? WARM_ONLY : NOT_REPEATED;
}

static void look_again(subject *tested, const run_history *history, finding *found) {
    rerun(tested, found, MANY_RERUNS);
    found->always_fails = false;
    if (found->failures > 0)
        found->certainty = FLAKY;
    else if (!found->failure.fresh)
        found->certainty = judge_warm_failure(tested, history, found);
    if (interrupted())
        found->certainty = UNCONFIRMED;
}

static const char *describe_doubt(const finding *found) {
    if (found->certainty == NOT_REPEATED)
        return formatted(
            "This was seen once, and not in %s more runs on this board. So the program is not "
            "deterministic,\nor it is very near a limit.",
            grouped(found->runs));
    if (found->certainty != FLAKY)
        return NULL;
    if (found->failure.kind == TOO_SLOW)
        return "It finished in time when run again, so it is near the limit or not deterministic.";
    return formatted("The program is not deterministic: %s,\nso the board was not shrunk. Look for "
                     "uninitialized values, clocks and randomness.",
                     found->failures == 0
                         ? "in many more runs it failed again, at no fixed one"
                         : formatted("%s of %s more runs on this board did the same",
                                     grouped(found->failures), grouped(found->runs)));
}

finding *triage_program(subject *tested, const run_history *history, const shark_board *board,
                        const outcome *failure) {
    finding *found = finding_new(tested, SINGLE(*board), failure);
    confirm(tested, found, reproduce((subject *[]){tested, NULL}, found));
    if (found->certainty == CONFIRMED && is_runaway(&found->failure)) {
        shark_board small = shrink_runaway(tested, found);
        stretch_until_runaway(tested, found, &small);
        confirm_runaway(tested, found);
    }
    if (found->certainty == NOT_REPEATED && !is_suspicion(&found->failure))
        look_again(tested, history, found);
    shrink_and_explain(tested, history, found);
    found->why.doubt = describe_doubt(found);
    clear_progress();
    return found;
}

bool depends_on_hash_seed(subject *tested, const finding *found) {
    outcome result = {.kind = UNFINISHED};
    if (found->certainty == CONFIRMED && !is_runaway(&found->failure))
        for (uint32_t seed = 1; seed <= OTHER_SEEDS && result.kind != PASSED; seed++)
            result = subject_run(tested, found->calls, (run_options){.fresh = true, .seed = seed});
    return result.kind == PASSED;
}
