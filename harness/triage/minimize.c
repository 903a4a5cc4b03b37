/* Shrinks a finding within a budget, and keeps the result only if it fails afresh as the same
 * bug. */
#include "triage/steps.h"

#include "os/console.h"
#include "search/moves.h"
#include "shrink/smaller.h"

#include <math.h>

/* Unlike a clock, a count gives the same board every time. */
enum { MOST_RUNS = 5000, TRIES_FOR_SMALLER = 3000, TRIES_FOR_A_TOTAL = 400, SMALL_ENOUGH = 4 };

/* With a rule, most new boards are passed over without a run, so more are made. */
enum { MORE_TRIES_WITH_A_RULE = 8 };

static const double brief_seconds = 1.5, flaky_seconds = 3;

/* A stretched board aims this far past a limit, so that it breaks it on every run. */
static const double stretch_margin = 1.2;

typedef struct {
    subject *tested;
    finding *found;
    run_options options;
    int runs_left;
    uint32_t times;  /* that a board is repeated */
    game_tree *tree; /* if only boards on which the rule matters are to be run */
} shrinking;

static double budget_seconds(const subject *tested, const finding *found) {
    bool slow_runs = is_runaway(&found->failure) || sequence_length(found->calls) > MOST_RUNS;
    if (tested->kind->runs_quickly)
        return slow_runs ? 6 : 20;
    double start_up = tested->limits.shortest_seconds;
    return slow_runs ? CLAMP(40 * start_up, 2, 4) : CLAMP(200 * start_up, 4, 15);
}

/* Warm runs under a short limit, unless `careful`. */
static shrinking begin(subject *tested, finding *found, bool careful) {
    const outcome *failure = &found->failure;
    run_options options = {.deadline = now() + budget_seconds(tested, found),
                           .fresh = careful,
                           .thorough = failure->kind == HARNESS_FAULT,
                           .seed = failure->seed};
    if (!careful)
        options.seconds = subject_short_limit(tested);
    if (!careful && failure->kind != TOO_SLOW && !(is_runaway(failure) && is_single(found->calls)))
        options.seconds = MAX(options.seconds, 3 * failure->cpu_seconds);
    return (shrinking){tested, found, options, MOST_RUNS, 1};
}

static bool fails_alike(const shrinking *self, const outcome *result) {
    const outcome *failure = &self->found->failure;
    /* A short limit ends a run before it has had the time to fill its memory. */
    if (is_runaway(failure) && is_suspicion(result))
        return true;
    /* A wrong total must stay one, since the total is all that a judge sees. */
    return same_bug(result, failure) && (shows_in_total(result) || !shows_in_total(failure));
}

static shrink_reply test_sequence(sequence *candidate, void *context) {
    shrinking *self = context;
    outcome result = {.kind = UNFINISHED};
    if (self->runs_left > 0 && now() < self->options.deadline)
        subject_run(self->tested, *candidate, self->options, &result);
    self->runs_left--;
    if (result.kind < PASSED) {
        self->found->cut_short = true;
        return SHRINK_STOP;
    }
    if (progress_is_due())
        show_progress("shrinking, at N=%d", candidate->last->board.side);
    if (!fails_alike(self, &result))
        return SHRINK_REJECT;
    sequence_cut(candidate, result.boards);
    return SHRINK_ACCEPT;
}

static shrink_reply test_board(const shark_board *candidate, void *context) {
    shrinking *self = context;
    if (self->tree && now() < self->options.deadline &&
        !rule_matters(&self->found->rule, candidate, self->tree))
        return SHRINK_REJECT;
    step repeated = {self->times, BOTH_WAYS, *candidate};
    sequence calls = sequence_of(&repeated);
    return test_sequence(&calls, self);
}

/* How much of the time or of the memory a run took, whichever is more. */
static double share_of_limits(const outcome *result, const run_limits *limits) {
    return MAX(result->cpu_seconds / limits->seconds,
               (double)result->memory_bytes / (double)(limits->memory_mb * MEBIBYTE));
}

/* The shrunk board only broke the short limit. Stretches it until it breaks a full one, by how its
 * cost grows with the side. */
static bool stretch_until_runaway(subject *tested, finding *found, const shark_board *small) {
    int last_side = 0;
    double last_share = 0;
    for (int side = small->side; side <= SHARK_MAX_SIDE;) {
        shark_board board = scale_board(small, side);
        bool is_certain = found->failure.full_time && found->failure.fresh;
        if (is_certain && shark_board_compare(&board, finding_board(found)) >= 0)
            return false;
        outcome result;
        subject_run(tested, SINGLE(board),
                    (run_options){.fresh = true, .seed = found->failure.seed}, &result);
        if (has_failed(&result)) {
            finding_set(found, tested, SINGLE(board), &result);
            return true;
        }
        if (result.kind != PASSED)
            return false;
        found->finite = true;
        double share = share_of_limits(&result, &tested->limits);
        int next = side + 2;
        if (last_side > 0) {
            double power = log(share / last_share) / log((double)side / last_side);
            double needed = side * pow(stretch_margin / share, 1 / power);
            if (!(power > 1 && needed < stretch_margin * SHARK_MAX_SIDE))
                return false;
            next = MAX(MIN((int)ceil(needed), SHARK_MAX_SIDE), side + 1);
        }
        last_share = share;
        last_side = side;
        side = next;
    }
    return false;
}

/* The finding as it stands must break the full limit in a fresh process. */
static void confirm_runaway(subject *tested, finding *found) {
    if (found->failure.full_time && found->failure.fresh)
        return;
    if (adopt_if_failing(tested, found, found->calls, ANY_FAILURE))
        return;
    if (interrupted())
        found->certainty = UNCONFIRMED;
    else
        found->certainty =
            is_suspicion(&found->failure) ? NOT_REPEATED : judge_unrepeated(tested, found);
}

static void minimize_runaway(subject *tested, finding *found) {
    shrinking state = begin(tested, found, false);
    shark_board small = *finding_board(found);
    shrink_board(&small, test_board, &state);
    /* Where the work is done only once, the stretched board would only show that again. */
    if (tested->limits.set_up_seconds > 0) {
        if (!is_same_board(&small, finding_board(found)))
            adopt_if_failing(tested, found, SINGLE(small), ANY_FAILURE);
    } else {
        stretch_until_runaway(tested, found, &small);
    }
    confirm_runaway(tested, found);
}

static void minimize_flaky(subject *tested, finding *found) {
    step repeated = *found->calls.first;
    shrinking state = begin(tested, found, false);
    state.options.deadline = now() + flaky_seconds;
    state.times = repeated.times;
    shrink_board(&repeated.board, test_board, &state);
    sequence_clear(&found->calls);
    sequence_append(&found->calls, &repeated);
    measure_flakiness(tested, found);
}

static bool shrink_and_adopt(subject *tested, finding *found, bool careful, bool briefly) {
    shrinking state = begin(tested, found, careful);
    if (briefly)
        state.options.deadline = now() + brief_seconds;
    g_auto(sequence) small = sequence_copy(found->calls);
    found->cut_short = false;
    if (is_single(small)) {
        shark_board board = *finding_board(found);
        shrink_board(&board, test_board, &state);
        return adopt_if_failing(tested, found, SINGLE(board), SAME_BUG);
    }
    shrink_sequence(&small, test_sequence, &state);
    /* Where memory runs out varies a little from run to run. */
    uint32_t margin = found->failure.kind == OUT_OF_MEMORY && !is_single(small) ? 2 : 1;
    small.last->times *= margin;
    if (!adopt_if_failing(tested, found, small, SAME_BUG))
        return false;
    found->calls.last->times *= margin;
    return true;
}

/* A wrong total makes a better report than a wrong trace, and only totals can name a mistake. */
static void find_wrong_total(subject *tested, finding *found) {
    rng random = {0};
    for (int tries = 0; tries < TRIES_FOR_A_TOTAL && !interrupted(); tries++) {
        shark_board board = *finding_board(found);
        if (tries % 2)
            generate_mix(&board, rng_between(&random, SMALL_ENOUGH, 2 * SMALL_ENOUGH), &random);
        for (int edits = rng_between(&random, 1, 4); edits > 0; edits--)
            edit_cell(&board, &random);
        outcome result;
        subject_run(tested, SINGLE(board), (run_options){subject_short_limit(tested)}, &result);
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
        minimize_runaway(tested, found);
        return;
    }
    if (!shows_in_total(&found->failure) && is_single(found->calls))
        find_wrong_total(tested, found);
    /* A short limit or a warm runner can mislead; then full and fresh runs have to do. */
    if (shrink_and_adopt(tested, found, false, briefly))
        return;
    if (is_suspicion(&found->failure))
        confirm_runaway(tested, found);
    else if (!shrink_and_adopt(tested, found, true, briefly))
        found->cut_short = true;
}

/* The measure that a failure of this rule needs to be high, or MEASURE_COUNT. */
static measure lead_of(const rule_verdict *verdict) {
    if (verdict->broken == RULE_TIE)
        return MEASURE_TIED;
    if (verdict->broken == RULE_END && verdict->shortest_leg_failed > verdict->longest_leg_swum)
        return MEASURE_LEG;
    return MEASURE_COUNT;
}

bool try_smaller_boards(subject *tested, finding *found) {
    shark_board board = *finding_board(found);
    if (board.side <= SMALL_ENOUGH || is_runaway(&found->failure))
        return false;
    measure lead = lead_of(&found->rule);
    bool quick = tested->kind->runs_quickly;
    int tries = quick ? TRIES_FOR_SMALLER / 4 : TRIES_FOR_SMALLER;

    shrinking state = begin(tested, found, false);
    state.options.deadline = now() + (quick ? 10 : MIN(board.side / 2.0, 4));
    state.runs_left = 2 * MOST_RUNS;
    if (found->rule.broken != NO_RULE && lead != MEASURE_LEG) {
        state.tree = game_tree_new();
        tries *= MORE_TRIES_WITH_A_RULE;
    }
    bool cut_short = found->cut_short;
    search_smaller(&board, lead, tries, test_board, &state);
    found->cut_short = cut_short;
    game_tree_free(state.tree);
    if (board.side == finding_board(found)->side ||
        !adopt_if_failing(tested, found, SINGLE(board), SAME_BUG))
        return false;
    shrink_and_adopt(tested, found, false, false);
    return true;
}
