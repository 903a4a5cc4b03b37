#include "triage/triage.h"

#include "os/console.h"
#include "triage/steps.h"

enum { OTHER_SEEDS = 12 };

static bool passes(subject *tested, const finding *found, run_options changed) {
    outcome result;
    changed.fresh = true;
    subject_run(tested, found->calls, changed, &result);
    return result.kind == PASSED;
}

/* A hang gets a short limit here, since only a pass would say anything. */
static void find_conditions(subject *tested, finding *found) {
    double limit = found->failure.kind == TOO_SLOW ? subject_short_limit(tested) : 0;
    if (tested->kind->keeps_state && found->failure.kind != HARNESS_FAULT)
        found->needs_leftovers = passes(tested, found, (run_options){limit, .zero_unused = true});
    if (!tested->takes_seed || is_runaway(&found->failure))
        return;
    for (uint32_t seed = 1; seed <= OTHER_SEEDS && !found->needs_seed; seed++)
        found->needs_seed = passes(tested, found, (run_options){.seed = seed});
}

static bool can_be_explained(const finding *found) {
    return found->certainty == CONFIRMED && !interrupted() && is_single(found->calls) &&
           found->failure.kind != DEBUG_PRINTS && found->failure.kind != HARNESS_FAULT;
}

static bool is_named(subject *tested, finding *found) {
    name_mistake(tested, found);
    return found->mistake.which != NO_MISTAKE;
}

/* A named mistake is shrunk in process, which spares a program's slow runs. So the first shrinking
 * is brief, and goes on only if there is no name. */
static void shrink_and_explain(subject *tested, finding *found, bool already_shrunk) {
    bool briefly = !tested->kind->runs_quickly && found->failure.kind == WRONG_ANSWER;
    if (!already_shrunk)
        minimize(tested, found, briefly);
    if (!can_be_explained(found) || is_named(tested, found))
        return;
    if (briefly && found->cut_short) {
        minimize(tested, found, false);
        if (!can_be_explained(found) || is_named(tested, found))
            return;
    }
    find_rule(tested, found);
    if (!already_shrunk && try_smaller_boards(tested, found))
        find_rule(tested, found);
    if (found->rule.broken == NO_RULE)
        find_passing_neighbour(tested, found);
}

/* A short limit takes a slow set-up for the hang, and then loses the calls that led to it. */
static bool hangs_in_full_time(subject *const candidates[], finding *found, sequence calls) {
    for (; *candidates; candidates++)
        if (adopt_if_failing(*candidates, found, calls, SAME_BUG))
            return true;
    return false;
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
    if (found->certainty == CONFIRMED) {
        sequence_clear(&found->original);
        found->original = sequence_copy(found->calls);
    }

    if (options.unexplained)
        minimize(tested, found, false);
    else
        shrink_and_explain(tested, found, options.already_shrunk);
    if (found->certainty == NOT_REPEATED && failure->kind == TOO_SLOW && !is_single(calls) &&
        hangs_in_full_time(candidates, found, calls)) {
        found->certainty = CONFIRMED;
        return found;
    }
    /* Only a confirmed sequence shows that its earlier boards matter. */
    if (found->certainty == NOT_REPEATED || found->certainty == UNCONFIRMED) {
        outcome last = found->failure;
        last.boards = 1;
        finding_set(found, tested, SINGLE(*finding_board(found)), &last);
    }
    if (found->certainty == CONFIRMED && !interrupted())
        find_conditions(tested, found);
    clear_progress();
    return found;
}
