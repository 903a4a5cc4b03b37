/* Makes a failure happen again in a fresh process, and tells a steady one from a flaky one. */
#include "settle/settle.h"

#include "os/console.h"

enum { PROGRAM_RERUNS = 4, CORE_RERUNS = 20, LONG_SEQUENCE = 2000, SUFFIX_GROWTH = 8 };
enum { REPEATS_TO_TRY = 70000, FAILURES_TO_COUNT = 50, MARGIN_FOR_LUCK = 20 };

static const double counting_seconds = 3;

static bool adopt_repeated(subject *tested, finding *found, sequence calls, uint32_t factor) {
    g_autofree step *steps = g_memdup2(calls.steps, calls.count * sizeof(step));
    for (size_t i = 0; i < calls.count; i++)
        steps[i].times *= factor;
    return adopt_if_failing(tested, found, (sequence){steps, calls.count}, false);
}

/* The board alone, then ever more of what came before it, and then more calls than the history
 * holds. */
static bool recreate(subject *tested, finding *found) {
    sequence history = finding_calls(found);
    step last = *last_step(history);
    if (adopt_if_failing(tested, found, SINGLE(last.board), false))
        return true;
    if (!tested->is_core)
        return false;
    for (size_t length = 2; length / SUFFIX_GROWTH < history.count; length *= SUFFIX_GROWTH) {
        size_t count = MIN(length, history.count);
        if (adopt_if_failing(tested, found,
                             (sequence){history.steps + history.count - count, count}, false))
            return true;
    }
    last.times = 1;
    return adopt_repeated(tested, found, (sequence){&last, 1}, REPEATS_TO_TRY) ||
           adopt_repeated(tested, found, history, 4);
}

/* Counts the reruns that fail just as the finding did. */
static void rerun(subject *tested, finding *found, bool fresh, guint64 runs) {
    guint64 length = sequence_length(finding_calls(found));
    const outcome *seen = &found->seen;
    for (found->failures = found->runs = 0; found->runs < runs && !interrupted(); found->runs++) {
        outcome again;
        subject_ask(tested, finding_calls(found), (terms){.fresh = fresh, .seed = seen->seed},
                    &again);
        found->failures +=
            same_bug(&again, seen) && again.boards == length &&
            (tested->is_core || seen->kind != WRONG_ANSWER || again.got == seen->got);
    }
}

void measure_flakiness(subject *tested, finding *found) {
    step repeated = {*finding_board(found), false, LONG_SEQUENCE};
    guint64 failures = 0;
    guint64 runs = 0;
    outcome result = {.kind = PASSED};
    outcome failure = found->seen;
    for (double end = now() + counting_seconds;
         failures < FAILURES_TO_COUNT && result.kind >= PASSED && now() < end;) {
        subject_ask(tested, (sequence){&repeated, 1}, (terms){.deadline = end, .tolerant = true},
                    &result);
        runs += result.boards;
        failures += MAX(result.wrong_answers, has_failed(&result));
        failure = has_failed(&result) ? result : failure;
        repeated.times = MIN(2 * repeated.times, REPEATS_TO_TRY);
    }
    if (failures == 0)
        return;
    found->seen = failure;
    found->failures = failures;
    found->runs = runs;
    repeated.times = (uint32_t)(MARGIN_FOR_LUCK * runs / failures);
    g_array_append_val(g_array_set_size(found->steps, 0), repeated);
}

static certainty judge_unrepeated(subject *tested, finding *found) {
    if (tested->is_core)
        return NOT_REPEATED;
    if (found->seen.fresh) {
        rerun(tested, found, true, is_runaway(&found->seen) ? 0 : PROGRAM_RERUNS);
        found->runs++;
        return FLAKY;
    }
    /* Forks of one warm process differ only by chance, so a failure that comes and goes in them is
     * the program's own. */
    if (!tested->warm_is_fork || is_runaway(&found->seen))
        return NOT_REPEATED;
    rerun(tested, found, false, PROGRAM_RERUNS);
    return found->failures < found->runs ? FLAKY : NOT_REPEATED;
}

static certainty judge(subject *tested, finding *found) {
    /* A slow program is confirmed only once, after it is shrunk. */
    if (found->seen.kind == TOO_SLOW && !tested->is_core)
        return CONFIRMED;
    if (!recreate(tested, found))
        return judge_unrepeated(tested, found);
    if (is_runaway(&found->seen))
        return CONFIRMED;
    bool cheap = tested->is_core && sequence_length(finding_calls(found)) < LONG_SEQUENCE;
    rerun(tested, found, true, cheap ? CORE_RERUNS : PROGRAM_RERUNS);
    return found->failures == found->runs ? CONFIRMED : FLAKY;
}

void confirm(subject *tested, finding *found) {
    certainty verdict = judge(tested, found);
    found->certainty = interrupted() ? UNCONFIRMED : verdict;
    if (found->certainty == FLAKY && tested->is_core)
        measure_flakiness(tested, found);
}
