/* Makes a failure happen again in a fresh process, and tells a steady one from a flaky one. */
#include "triage/triage.h"

enum { FEW_RERUNS = 4, LONG_SEQUENCE = 2000, SUFFIX_GROWTH = 8 };
enum { HISTORY_REPEATS = 4, FAILURES_TO_COUNT = 50, MARGIN_FOR_LUCK = 20 };
static const double counting_seconds = 3, rerunning_seconds = 3;

/* Waiting out a full limit is slow, so that is done only once, after shrinking. */
static bool still_fails(subject *tested, finding *found, sequence calls) {
    if (found->failure.kind != TOO_SLOW)
        return adopt_if_failing(tested, found, calls, ANY_FAILURE);
    outcome result =
        subject_run(tested, calls, (run_options){subject_short_limit(tested), .fresh = true});
    if (has_failed(&result))
        finding_set(found, tested, calls, &result);
    return has_failed(&result);
}

static subject *first_to_fail(subject *const candidates[], finding *found, sequence calls) {
    while (*candidates && !still_fails(*candidates, found, calls))
        candidates++;
    return *candidates;
}

/* Tries the board alone, then ever more of what came before it, and then more calls than that
 * was. */
subject *reproduce(subject *const candidates[], finding *found) {
    bool keeps_state = candidates[0]->kind->keeps_state;
    if (is_single(found->calls) && is_runaway(&found->failure) &&
        (found->failure.fresh || !keeps_state))
        return candidates[0];
    g_auto(sequence) history = {0};
    sequence_set(&history, found->calls);
    subject *failing = first_to_fail(candidates, found, SINGLE(history.last->board));
    if (failing || !keeps_state)
        return failing;
    for (size_t length = 2; !failing && length / SUFFIX_GROWTH < history.count;
         length *= SUFFIX_GROWTH)
        failing = first_to_fail(candidates, found, sequence_tail(history, length));
    step last = {REPEATS_TO_TRY, history.last->style, history.last->board};
    if (!failing)
        failing = first_to_fail(candidates, found, sequence_of(&last));
    FOR_EACH_STEP (at, history)
        at->times *= HISTORY_REPEATS;
    return failing ? failing : first_to_fail(candidates, found, history);
}

/* A program has only its total to show that it went wrong in the same way. */
void rerun(subject *tested, finding *found, guint64 runs) {
    const outcome *failure = &found->failure;
    bool by_total = failure->kind == WRONG_ANSWER && !failure->compared;
    double end = now() + rerunning_seconds;
    run_options options = {
        .fresh = true, .thorough = failure->kind == HARNESS_FAULT, .seed = failure->seed};
    found->failures = found->runs = 0;
    found->always_fails = true;
    for (; found->runs < runs && !interrupted() && (found->runs < FEW_RERUNS || now() < end);
         found->runs++) {
        outcome again = subject_run(tested, found->calls, options);
        found->always_fails &= has_failed(&again);
        found->failures += same_bug(&again, failure) &&
                           again.boards == sequence_length(found->calls) &&
                           (!by_total || again.got == failure->got);
    }
}

void measure_flakiness(subject *tested, finding *found) {
    step repeated = {LONG_SEQUENCE, BOTH_WAYS, *finding_board(found)};
    guint64 failures = 0;
    guint64 runs = 0;
    run_options options = {.deadline = now() + counting_seconds, .tolerant = true};
    for (outcome result = {PASSED};
         result.kind >= PASSED && failures < FAILURES_TO_COUNT && now() < options.deadline;) {
        result = subject_run(tested, sequence_of(&repeated), options);
        runs += result.boards;
        failures += MAX(result.wrong_answers, has_failed(&result));
        if (has_failed(&result))
            found->failure = result;
        repeated.times = MIN(2 * repeated.times, REPEATS_TO_TRY);
    }
    if (failures == 0)
        return;
    found->failures = failures;
    found->runs = runs;
    repeated.times = (uint32_t)(MARGIN_FOR_LUCK * runs / failures);
    sequence_set(&found->calls, sequence_of(&repeated));
}

void confirm(subject *tested, finding *found, bool reproduced) {
    found->certainty = reproduced ? CONFIRMED : NOT_REPEATED;
    if (reproduced && !is_runaway(&found->failure)) {
        bool quick = tested->kind->runs_quickly && sequence_length(found->calls) < LONG_SEQUENCE;
        rerun(tested, found, quick ? MANY_RERUNS : FEW_RERUNS);
        found->certainty = found->failures == found->runs ? CONFIRMED : FLAKY;
    }
    if (interrupted())
        found->certainty = UNCONFIRMED;
    if (found->certainty == FLAKY && tested->kind->keeps_state)
        measure_flakiness(tested, found);
}
