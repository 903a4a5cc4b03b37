/* Shrinks a finding within a budget, and keeps the result only if it fails afresh as the same
 * bug. */
#include "triage/triage.h"

/* Unlike a clock, a count gives the same board every time. */
enum { MOST_RUNS = 5000, NEW_BOARDS = 3000, TRIES_FOR_A_TOTAL = 400, SMALL_ENOUGH = 4 };
/* A filter passes over most new boards without a run, so with one more are made. */
enum { MORE_BOARDS_WITH_A_FILTER = 8 };
static const double brief_seconds = 1.5, flaky_seconds = 3;

typedef struct {
    subject *tested;
    finding *found;
    run_options options;
    int runs_left;
    uint32_t repeats; /* A flaky failure gets this many chances on each board. Otherwise it is 0. */
    board_filter *filter;
    void *context;
} shrinking;

static double budget_seconds(const subject *tested, const finding *found) {
    bool slow_runs = is_runaway(&found->failure) || sequence_length(found->calls) > MOST_RUNS;
    if (tested->kind->runs_quickly)
        return slow_runs ? 6 : 20;
    double start_up = tested->limits.shortest_seconds;
    return slow_runs ? CLAMP(40 * start_up, 2, 4) : CLAMP(200 * start_up, 4, 15);
}

/* The runs are warm and under a short limit. */
static shrinking begin(subject *tested, finding *found, double seconds) {
    const outcome *failure = &found->failure;
    run_options options = {subject_short_limit(tested), now() + seconds,
                           .thorough = failure->kind == HARNESS_FAULT, .seed = failure->seed};
    if (failure->kind != TOO_SLOW && !(is_runaway(failure) && is_single(found->calls)))
        options.seconds = MAX(options.seconds, 3 * failure->cpu_seconds);
    return (shrinking){tested, found, options, MOST_RUNS};
}

static bool fails_alike(const outcome *result, const outcome *failure) {
    /* A short limit ends a run before it has had the time to fill its memory. */
    if (is_runaway(failure) && is_suspicion(result))
        return true;
    /* A wrong total must stay one, since the total is all that a judge sees. */
    return same_bug(result, failure) && (shows_in_total(result) || !shows_in_total(failure));
}

static shrink_reply test_candidate(sequence *candidate, void *context) {
    shrinking *self = context;
    const shark_board *board = &candidate->last->board;
    bool has_time = self->runs_left > 0 && now() < self->options.deadline;
    if (has_time && self->filter && !self->filter(board, self->context))
        return SHRINK_REJECT;
    step repeated = {self->repeats, BOTH_WAYS, *board};
    outcome result = {.kind = UNFINISHED};
    if (has_time)
        result = subject_run(self->tested, self->repeats ? sequence_of(&repeated) : *candidate,
                             self->options);
    self->runs_left--;
    if (result.kind < PASSED) {
        self->found->cut_short = true;
        return SHRINK_STOP;
    }
    show_progress("shrinking, at N=%d", board->side);
    if (!fails_alike(&result, &self->found->failure))
        return SHRINK_REJECT;
    sequence_cut(candidate, result.boards);
    return SHRINK_ACCEPT;
}

void confirm_runaway(subject *tested, finding *found) {
    bool is_certain = found->failure.full_time && found->failure.fresh;
    if (!is_certain && !adopt_if_failing(tested, found, found->calls, ANY_FAILURE))
        confirm(tested, found, false);
}

shark_board shrink_runaway(subject *tested, finding *found) {
    shrinking state = begin(tested, found, budget_seconds(tested, found));
    return shrink_board(finding_board(found), (shrink_options){test_candidate, &state});
}

static void minimize_flaky(subject *tested, finding *found) {
    step repeated = *found->calls.first;
    shrinking state = begin(tested, found, flaky_seconds);
    state.repeats = repeated.times;
    repeated.board = shrink_board(&repeated.board, (shrink_options){test_candidate, &state});
    sequence_set(&found->calls, sequence_of(&repeated));
    measure_flakiness(tested, found);
}

static bool shrink_and_adopt(shrinking state) {
    finding *found = state.found;
    g_auto(sequence) small = {0};
    sequence_set(&small, found->calls);
    found->cut_short = false;
    shrink(&small, (shrink_options){test_candidate, &state});
    /* Where memory runs out varies a little from run to run. */
    uint32_t margin = found->failure.kind == OUT_OF_MEMORY && !is_single(small) ? 2 : 1;
    small.last->times *= margin;
    if (!adopt_if_failing(state.tested, found, small, SAME_BUG))
        return false;
    found->calls.last->times *= margin;
    return true;
}

/* A wrong total makes a better report than a wrong trace. */
static void find_wrong_total(subject *tested, finding *found) {
    rng random = {0};
    for (int tries = 0; tries < TRIES_FOR_A_TOTAL && !interrupted(); tries++) {
        shark_board board = *finding_board(found);
        if (tries % 2)
            generate_mix(&board, rng_between(&random, SMALL_ENOUGH, 2 * SMALL_ENOUGH), &random);
        small_edit(&board, &random);
        outcome result =
            subject_run(tested, SINGLE(board), (run_options){subject_short_limit(tested)});
        if (same_bug(&result, &found->failure) && shows_in_total(&result) &&
            adopt_if_failing(tested, found, SINGLE(board), SAME_BUG))
            return;
    }
}

void minimize(subject *tested, finding *found, bool briefly) {
    if (found->certainty == FLAKY && tested->kind->keeps_state && found->calls.count == 1)
        minimize_flaky(tested, found);
    if (found->certainty != CONFIRMED)
        return;
    if (is_runaway(&found->failure) && is_single(found->calls)) {
        shark_board small = shrink_runaway(tested, found);
        if (!is_same_board(&small, finding_board(found)))
            adopt_if_failing(tested, found, SINGLE(small), ANY_FAILURE);
        confirm_runaway(tested, found);
        return;
    }
    if (!shows_in_total(&found->failure) && is_single(found->calls))
        find_wrong_total(tested, found);
    double seconds = briefly ? brief_seconds : budget_seconds(tested, found);
    if (shrink_and_adopt(begin(tested, found, seconds)))
        return;
    /* A short limit or a warm runner has misled it, so full and fresh runs have to do. */
    shrinking careful = begin(tested, found, seconds);
    careful.options.seconds = 0;
    careful.options.fresh = true;
    if (is_suspicion(&found->failure))
        confirm_runaway(tested, found);
    else if (!shrink_and_adopt(careful))
        found->cut_short = true;
}

bool try_smaller_boards(subject *tested, finding *found, measure lead, board_filter *filter,
                        void *context) {
    int side = finding_board(found)->side;
    if (side <= SMALL_ENOUGH || is_runaway(&found->failure))
        return false;
    shrinking state = begin(tested, found, tested->kind->runs_quickly ? 10 : MIN(side / 2.0, 4));
    state.runs_left = 2 * MOST_RUNS;
    state.filter = filter;
    state.context = context;
    int boards =
        found->failure.kind == CRASH && tested->kind->runs_quickly ? NEW_BOARDS / 4 : NEW_BOARDS;
    shrink_options how = {test_candidate, &state,
                          filter ? boards * MORE_BOARDS_WITH_A_FILTER : boards, lead};
    bool cut_short = found->cut_short;
    shark_board board = shrink_board(finding_board(found), how);
    found->cut_short = cut_short;
    if (board.side == side || !adopt_if_failing(tested, found, SINGLE(board), SAME_BUG))
        return false;
    shrink_and_adopt(begin(tested, found, budget_seconds(tested, found)));
    return true;
}
