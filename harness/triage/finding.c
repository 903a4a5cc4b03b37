#include "triage/finding.h"

#include "os/console.h"
#include "triage/steps.h"

/* A sequence has no limit of its own, and must not hold a report up for long. */
static const double sequence_seconds = 30;

void finding_set(finding *self, const subject *tested, sequence calls, const outcome *failure) {
    sequence own = sequence_copy(calls);
    sequence_cut(&own, failure->boards);
    sequence_clear(&self->calls);
    self->calls = own;
    self->failure = *failure;

    self->kind = tested->kind;
    self->limits = tested->limits;
    self->build = tested->build;
    self->build_title = tested->build_title;
    g_free(self->words_before);
    g_free(self->words_after);
    self->words_before = g_strdup(tested->words_before);
    self->words_after = g_strdup(tested->words_after);
}

finding *finding_new(const subject *tested, sequence calls, const outcome *failure) {
    finding *self = g_new0(finding, 1);
    finding_set(self, tested, calls, failure);
    self->original = sequence_copy(SINGLE(*finding_board(self)));
    self->certainty = CONFIRMED;
    return self;
}

void finding_free(finding *self) {
    if (!self)
        return;
    sequence_clear(&self->calls);
    sequence_clear(&self->original);
    g_free(self->words_before);
    g_free(self->words_after);
    g_free(self->remark);
    g_free(self->origin);
    g_free(self->path);
    g_free(self);
}

/* A failure that did not repeat has shown too little to stand for one that may. */
const finding *find_same_bug(const GPtrArray *findings, const finding *found) {
    for (guint i = 0; findings && i < findings->len; i++) {
        const finding *earlier = findings->pdata[i];
        bool is_as_certain =
            earlier->certainty == CONFIRMED || earlier->certainty == found->certainty;
        if (is_as_certain && same_bug(&earlier->failure, &found->failure))
            return earlier;
    }
    return NULL;
}

bool adopt_if_failing(subject *tested, finding *found, sequence calls, wanted_failure wanted) {
    run_options options = {.fresh = true, .thorough = true, .seed = found->failure.seed};
    if (!is_single(calls))
        options.deadline = now() + sequence_seconds + tested->limits.set_up_seconds;
    outcome result;
    subject_run(tested, calls, options, &result);
    if (!has_failed(&result) || (wanted == SAME_BUG && !same_bug(&result, &found->failure)))
        return false;
    finding_set(found, tested, calls, &result);
    return true;
}
