/* Makes a failure happen again in a fresh process, and tells a steady one from a flaky one. */
#include "triage/steps.h"

#include "os/console.h"

enum { FEW_RERUNS = 4, MANY_RERUNS = 20, LONG_SEQUENCE = 2000, SUFFIX_GROWTH = 8 };
enum { REPEATS_TO_TRY = 70000, HISTORY_REPEATS = 4, FAILURES_TO_COUNT = 50, MARGIN_FOR_LUCK = 20 };

/* A warm runner is tried this often, each time after this many of the boards that have passed. */
enum { WARM_TRIALS = 3, EARLIER_BOARDS = 100 };

static const double counting_seconds = 3, rerunning_seconds = 3, warm_trial_seconds = 5;

/* Waiting out a full limit is slow, so that is done only once, after shrinking. */
static bool still_fails(subject *tested, finding *found, sequence calls) {
    if (found->failure.kind != TOO_SLOW)
        return adopt_if_failing(tested, found, calls, ANY_FAILURE);
    run_options options = {.seconds = subject_short_limit(tested), .fresh = true};
    outcome result;
    subject_run(tested, calls, options, &result);
    if (!has_failed(&result))
        return false;
    finding_set(found, tested, calls, &result);
    return true;
}

static subject *first_to_fail(subject *const candidates[], finding *found, sequence calls,
                              uint32_t repeats) {
    g_auto(sequence) repeated = sequence_copy(calls);
    for (step *at = repeated.first; at; at = next_step(repeated, at))
        at->times *= repeats;
    for (; *candidates; candidates++)
        if (still_fails(*candidates, found, repeated))
            return *candidates;
    return NULL;
}

/* The board alone, then ever more of what came before it, and then more calls than that was. */
subject *reproduce(subject *const candidates[], finding *found) {
    subject *tested = candidates[0];
    const outcome *failure = &found->failure;
    bool alone = is_single(found->calls);
    if (alone && is_runaway(failure) && (failure->fresh || !tested->kind->keeps_state))
        return tested;

    g_auto(sequence) history = sequence_copy(found->calls);
    subject *failing = first_to_fail(candidates, found, SINGLE(history.last->board), 1);
    if (failing || !tested->kind->keeps_state)
        return failing;
    for (size_t length = 2; !failing && length / SUFFIX_GROWTH < history.count;
         length *= SUFFIX_GROWTH)
        failing = first_to_fail(candidates, found, sequence_tail(history, length), 1);
    step last = {1, history.last->style, history.last->board};
    if (!failing)
        failing = first_to_fail(candidates, found, sequence_of(&last), REPEATS_TO_TRY);
    if (!failing)
        failing = first_to_fail(candidates, found, history, HISTORY_REPEATS);
    return failing;
}

/* Counts the reruns that fail just as the finding did. A program has only its total to show that it
 * went wrong in the same way. */
static void rerun(subject *tested, finding *found, guint64 runs) {
    guint64 length = sequence_length(found->calls);
    const outcome *failure = &found->failure;
    bool by_total = failure->kind == WRONG_ANSWER && !failure->compared;
    double end = now() + rerunning_seconds;
    found->failures = 0;
    found->runs = 0;
    found->always_fails = true;
    run_options options = {
        .fresh = true, .thorough = failure->kind == HARNESS_FAULT, .seed = failure->seed};
    while (found->runs < runs && !interrupted() && (found->runs < FEW_RERUNS || now() < end)) {
        outcome again;
        subject_run(tested, found->calls, options, &again);
        found->always_fails &= has_failed(&again);
        found->runs++;
        if (same_bug(&again, failure) && again.boards == length &&
            (!by_total || again.got == failure->got))
            found->failures++;
    }
}

void measure_flakiness(subject *tested, finding *found) {
    step repeated = {LONG_SEQUENCE, BOTH_WAYS, *finding_board(found)};
    guint64 failures = 0;
    guint64 runs = 0;
    outcome failure = found->failure;
    run_options options = {.deadline = now() + counting_seconds, .tolerant = true};
    while (failures < FAILURES_TO_COUNT && now() < options.deadline) {
        outcome result;
        subject_run(tested, sequence_of(&repeated), options, &result);
        runs += result.boards;
        failures += MAX(result.wrong_answers, has_failed(&result));
        if (has_failed(&result))
            failure = result;
        if (result.kind < PASSED)
            break;
        repeated.times = MIN(2 * repeated.times, REPEATS_TO_TRY);
    }
    if (failures == 0)
        return;
    found->failure = failure;
    found->failures = failures;
    found->runs = runs;
    repeated.times = (uint32_t)(MARGIN_FOR_LUCK * runs / failures);
    sequence_clear(&found->calls);
    sequence_append(&found->calls, &repeated);
}

/* The run at which a new warm runner first fails, if it is given the board again and again, at
 * first between others. Returns 0 if it does not. */
static uint64_t first_warm_failure(subject *tested, const finding *found, sequence calls) {
    run_options options = {.deadline = now() + warm_trial_seconds +
                                       tested->limits.seconds * (found->failure.kind == TOO_SLOW),
                           .new_runner = true,
                           .seed = found->failure.seed};
    outcome result;
    subject_run(tested, calls, options, &result);
    return result.kind > DEBUG_PRINTS ? result.boards : 0;
}

/* What a runner keeps from run to run spoils the same run every time, and chance does not. */
static certainty judge_warm_failure(subject *tested, const finding *found) {
    g_auto(sequence) calls = {0};
    const GArray *earlier = tested->history->observations;
    for (guint i = earlier->len - MIN(earlier->len, EARLIER_BOARDS); i < earlier->len; i++) {
        sequence_append(&calls, &(step){1, BOTH_WAYS, *finding_board(found)});
        if (g_array_index(earlier, observation, i).kind == PASSED)
            sequence_append(&calls,
                            &(step){1, BOTH_WAYS, g_array_index(earlier, observation, i).board});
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

certainty judge_unrepeated(subject *tested, finding *found) {
    /* Thousands of repeats have been tried already. */
    if (tested->kind->keeps_state)
        return NOT_REPEATED;
    rerun(tested, found, MANY_RERUNS);
    found->always_fails = false;
    if (found->failures > 0)
        return FLAKY;
    return found->failure.fresh ? NOT_REPEATED : judge_warm_failure(tested, found);
}

static certainty judge_repeated(subject *tested, finding *found) {
    if (is_runaway(&found->failure))
        return CONFIRMED;
    bool quick = tested->kind->runs_quickly && sequence_length(found->calls) < LONG_SEQUENCE;
    rerun(tested, found, quick ? MANY_RERUNS : FEW_RERUNS);
    return found->failures == found->runs ? CONFIRMED : FLAKY;
}

void confirm(subject *tested, finding *found, bool reproduced) {
    found->certainty = reproduced ? judge_repeated(tested, found) : judge_unrepeated(tested, found);
    if (interrupted())
        found->certainty = UNCONFIRMED;
    if (found->certainty == FLAKY && tested->kind->keeps_state)
        measure_flakiness(tested, found);
}
