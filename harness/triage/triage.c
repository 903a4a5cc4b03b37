#include "triage/triage.h"

/* A hang gets a short limit here, since only a pass would say anything. */
static bool needs_garbage(subject *tested, const finding *found) {
    double limit = found->failure.kind == TOO_SLOW ? subject_short_limit(tested) : 0;
    run_options options = {limit, .fresh = true, .zero_unused = true};
    return subject_run(tested, found->calls, options).kind == PASSED;
}

/* Returns the measure that a core's failure needs to be high, or MEASURE_COUNT. */
static measure needed_measure(const outcome *failure) {
    const comparison *games = &failure->games;
    if (failure->signature.how == ROUTE_DIFFERS &&
        !trace_meal(&games->got.trace, games->wrong_meal))
        return MEASURE_LEG;
    return failure->signature.how == TIE_DIFFERS ? MEASURE_TIED : MEASURE_COUNT;
}

/* Where the trace shows no wrong meal, a board that passes is the next best thing to compare
 * with. */
static void shrink_finding(subject *tested, finding *found, bool already_shrunk) {
    if (!already_shrunk)
        minimize(tested, found, false);
    if (!already_shrunk && is_steady_on_one_board(found))
        try_smaller_boards(tested, found, needed_measure(&found->failure), NULL, NULL);
    if (is_steady_on_one_board(found) &&
        (!found->failure.compared || found->failure.games.wrong_meal < 0))
        find_passing_neighbour(tested, found);
}

finding *triage(subject *tested, sequence calls, const outcome *failure, triage_options options) {
    finding *found = finding_new(tested, calls, failure);
    if (failure->kind == STALE_ANSWER)
        return found;
    subject *const candidates[] = {tested, options.other_build, NULL};
    subject *failing = reproduce(candidates, found);
    if (failing && find_same_bug(options.known, found))
        return found;
    if (failing)
        tested = failing;
    confirm(tested, found, failing != NULL);
    if (found->certainty == CONFIRMED)
        sequence_set(&found->original, found->calls);
    shrink_finding(tested, found, options.already_shrunk);

    /* A short limit takes a slow set-up for the hang, and then loses the calls that led to it. */
    bool may_have_hung =
        found->certainty == NOT_REPEATED && failure->kind == TOO_SLOW && !is_single(calls);
    for (subject *const *next = candidates; may_have_hung && *next; next++) {
        if (adopt_if_failing(*next, found, calls, SAME_BUG)) {
            found->certainty = CONFIRMED;
            return found;
        }
    }
    /* Only a confirmed sequence shows that its earlier boards matter. */
    if (found->certainty == NOT_REPEATED || found->certainty == UNCONFIRMED)
        sequence_set(&found->calls, SINGLE(*finding_board(found)));
    if (found->certainty == CONFIRMED && !interrupted() && found->failure.kind != HARNESS_FAULT)
        found->needs_garbage = needs_garbage(tested, found);
    clear_progress();
    return found;
}
