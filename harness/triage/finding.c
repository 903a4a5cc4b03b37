#include "triage/triage.h"

/* A sequence has no limit of its own, and must not hold a report up for long. */
static const double sequence_seconds = 30;

void finding_set(finding *self, const subject *tested, sequence calls, const outcome *failure) {
    sequence_set(&self->calls, calls);
    sequence_cut(&self->calls, failure->boards);
    self->failure = *failure;
    self->tested = *tested;
}

finding *finding_new(const subject *tested, sequence calls, const outcome *failure) {
    finding *self = g_new0(finding, 1);
    finding_set(self, tested, calls, failure);
    sequence_set(&self->original, SINGLE(*finding_board(self)));
    self->certainty = CONFIRMED;
    return self;
}

void finding_free(finding *self) {
    sequence_clear(&self->calls);
    sequence_clear(&self->original);
    g_free(self);
}

/* A failure that did not repeat has shown too little to stand for one that may. */
const finding *find_same_bug(const GPtrArray *findings, const finding *found) {
    FOR_EACH (const finding, earlier, findings)
        if ((earlier->certainty == CONFIRMED || earlier->certainty == found->certainty) &&
            same_bug(&earlier->failure, &found->failure))
            return earlier;
    return NULL;
}

bool is_steady_on_one_board(const finding *found) {
    return found->certainty == CONFIRMED && !interrupted() && is_single(found->calls) &&
           found->failure.kind != DEBUG_PRINTS && found->failure.kind != HARNESS_FAULT;
}

bool adopt_if_failing(subject *tested, finding *found, sequence calls, wanted_failure wanted) {
    run_options options = {.fresh = true, .thorough = true, .seed = found->failure.seed};
    if (!is_single(calls))
        options.deadline = now() + sequence_seconds + tested->limits.set_up_seconds;
    outcome result = subject_run(tested, calls, options);
    if (!has_failed(&result) || (wanted == SAME_BUG && !same_bug(&result, &found->failure)))
        return false;
    finding_set(found, tested, calls, &result);
    return true;
}
