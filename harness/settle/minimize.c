/* Shrinks a finding within a budget, and keeps the result only if it fails afresh as the same bug.
 */
#include "settle/settle.h"

#include "os/console.h"
#include "search/afresh.h"
#include "search/moves.h"

#include <math.h>

/* Unlike a clock, a count gives the same board every time. */
enum { MOST_RUNS = 5000, TRIES_AFRESH = 3000, TRIES_FOR_A_TOTAL = 400, SMALL_ENOUGH = 4 };

static const double brief_seconds = 1.5;

typedef struct {
    subject *tested;
    finding *found;
    terms quick;
    int runs_left;
    uint32_t times;
} shrinking;

static double budget_seconds(const subject *tested, const finding *found) {
    const outcome *seen = &found->seen;
    double start_up = tested->allowed.shortest_seconds;
    if (!tested->is_core)
        return is_runaway(seen) ? CLAMP(40 * start_up, 2, 4) : CLAMP(200 * start_up, 4, 15);
    bool dear = seen->kind == OUT_OF_MEMORY || sequence_length(finding_calls(found)) > MOST_RUNS;
    return dear ? 6 : 20;
}

static shrinking begin(subject *tested, finding *found, bool hurry) {
    const outcome *seen = &found->seen;
    double seconds = budget_seconds(tested, found);
    double limit = subject_short_limit(tested);
    if (seen->kind != TOO_SLOW)
        limit = MAX(limit, 3 * seen->cpu_seconds);
    terms quick = {hurry ? limit : 0, now() + seconds, !hurry, .seed = seen->seed};
    quick.thorough = seen->kind == HARNESS_FAULT;
    return (shrinking){tested, found, quick, MOST_RUNS, 1};
}

static shrink_reply test_sequence(sequence *candidate, void *context) {
    shrinking *self = context;
    const outcome *seen = &self->found->seen;
    outcome result = {.kind = UNFINISHED};
    if (self->runs_left-- > 0 && now() < self->quick.deadline)
        subject_ask(self->tested, *candidate, self->quick, &result);
    if (result.kind < PASSED) {
        self->found->cut_short = true;
        return SHRINK_STOP;
    }
    if (progress_is_due())
        show_progress("shrinking, at N=%d", last_step(*candidate)->board.side);
    /* A wrong total must stay one, since the total is all that a judge sees. */
    if (!same_bug(&result, seen) || (shows_in_total(seen) && !shows_in_total(&result)))
        return SHRINK_REJECT;
    sequence_cut(candidate, result.boards);
    return SHRINK_ACCEPT;
}

static shrink_reply test_board(const shark_board *candidate, void *context) {
    step repeated = {*candidate, false, ((shrinking *)context)->times};
    return test_sequence(&(sequence){&repeated, 1}, context);
}

/* The shrunk board only broke the short limit. Stretches it until it breaks the full one, by how
 * its time grows with the side. */
static bool stretch_until_slow(subject *tested, finding *found, const shark_board *small) {
    double last_seconds = 0;
    for (int side = small->side, last_side = 0; side <= SHARK_MAX_SIDE;) {
        shark_board board = scale_board(small, side);
        outcome result;
        if (last_side && found->seen.full_time &&
            shark_board_compare(&board, finding_board(found)) >= 0)
            return false;
        subject_ask(tested, SINGLE(board), (terms){.fresh = true, .seed = found->seen.seed},
                    &result);
        if (has_failed(&result)) {
            found->seen = result;
            last_step(finding_calls(found))->board = board;
            return true;
        }
        found->finite = true;
        double power = log(result.cpu_seconds / last_seconds) / log((double)side / last_side);
        double needed = side * pow(1.2 * tested->allowed.seconds / result.cpu_seconds, 1 / power);
        if (result.kind != PASSED || (last_side && !(power > 1 && needed < 1.2 * SHARK_MAX_SIDE)))
            return false;
        int next = last_side ? MIN((int)ceil(needed), SHARK_MAX_SIDE) : side + 2;
        last_seconds = result.cpu_seconds;
        last_side = side;
        side = MAX(next, side + 1);
    }
    return false;
}

static void minimize_slowness(subject *tested, finding *found) {
    shrinking state = begin(tested, found, true);
    shark_board small = *finding_board(found);
    shrink_board(&small, test_board, &state);
    if (stretch_until_slow(tested, found, &small) || (found->seen.full_time && found->seen.fresh))
        return;
    if (adopt_if_failing(tested, found, finding_calls(found), false))
        return;
    found->certainty = interrupted() ? UNCONFIRMED : found->seen.full_time ? FLAKY : NOT_REPEATED;
}

static void minimize_flaky_core(subject *tested, finding *found) {
    step *only = finding_calls(found).steps;
    shrinking state = begin(tested, found, true);
    state.quick.deadline = now() + 3;
    state.times = only->times;
    shrink_board(&only->board, test_board, &state);
    measure_flakiness(tested, found);
}

static bool shrink_and_adopt(subject *tested, finding *found, bool hurry, bool briefly) {
    shrinking state = begin(tested, found, hurry);
    state.quick.deadline = briefly ? now() + brief_seconds : state.quick.deadline;
    g_autoptr(GArray) steps = g_array_copy(found->steps);
    sequence small = sequence_in(steps);
    found->cut_short = false;
    if (is_single(small))
        shrink_board(&small.steps->board, test_board, &state);
    else
        shrink_sequence(&small, test_sequence, &state);
    /* Where memory runs out varies a little from run to run. */
    uint32_t margin = found->seen.kind == OUT_OF_MEMORY && !is_single(small) ? 2 : 1;
    last_step(small)->times *= margin;
    if (!adopt_if_failing(tested, found, small, true))
        return false;
    last_step(finding_calls(found))->times *= margin;
    return true;
}

/* A wrong total makes a better report than a wrong trace, and only totals can name a mistake. */
static void find_wrong_total(subject *tested, finding *found) {
    rng random = {0};
    for (int tries = 0; tries < TRIES_FOR_A_TOTAL && !interrupted(); tries++) {
        shark_board board = *finding_board(found);
        if (tries % 2)
            fresh_mix(&board, rng_between(&random, SMALL_ENOUGH, 2 * SMALL_ENOUGH), &random);
        for (int edits = rng_between(&random, 1, 4); edits > 0; edits--)
            edit_cell(&board, &random);
        outcome result;
        subject_ask(tested, SINGLE(board), (terms){subject_short_limit(tested)}, &result);
        if (same_bug(&result, &found->seen) && shows_in_total(&result) &&
            adopt_if_failing(tested, found, SINGLE(board), true))
            return;
    }
}

void minimize(subject *tested, finding *found, bool briefly) {
    if (found->certainty == CONFIRMED && !shows_in_total(&found->seen) &&
        is_single(finding_calls(found)))
        find_wrong_total(tested, found);
    if (found->certainty == FLAKY && tested->is_core && found->steps->len == 1)
        minimize_flaky_core(tested, found);
    else if (found->certainty != CONFIRMED)
        return;
    else if (found->seen.kind == TOO_SLOW && !tested->is_core)
        minimize_slowness(tested, found);
    /* A short limit or a warm runner can mislead; then full and fresh runs have to do. */
    else if (!shrink_and_adopt(tested, found, true, briefly) &&
             !shrink_and_adopt(tested, found, false, briefly))
        found->cut_short = true;
}

void minimize_afresh(subject *tested, finding *found) {
    shark_board board = *finding_board(found);
    if (board.side <= SMALL_ENOUGH || is_runaway(&found->seen))
        return;
    find_hints(tested->seen, found);
    int lead = MEASURE_COUNT;
    for (int i = found->hint_count - 1; i >= 0; i--)
        lead = found->hints[i].fact < MEASURE_COUNT ? found->hints[i].fact : lead;

    shrinking state = begin(tested, found, true);
    state.quick.deadline = now() + (tested->is_core ? 10 : MIN(board.side / 3.0, 4));
    state.runs_left = 2 * MOST_RUNS;
    bool cut_short = found->cut_short;
    shrink_afresh(&board, (measure)lead, tested->is_core ? TRIES_AFRESH / 4 : TRIES_AFRESH,
                  test_board, &state);
    found->cut_short = cut_short;
    if (board.side < finding_board(found)->side &&
        adopt_if_failing(tested, found, SINGLE(board), true))
        shrink_and_adopt(tested, found, true, false);
}
