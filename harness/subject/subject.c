#include "subject/subject.h"

#include "os/console.h"

enum { MOST_PASSES = 3000, MOST_FAILURES = 1000 };

evidence *evidence_new(void) {
    evidence *self = g_atomic_rc_box_new0(evidence);
    g_mutex_init(&self->lock);
    self->observations = g_array_new(false, false, sizeof(observation));
    return self;
}

evidence *evidence_share(evidence *self) {
    return g_atomic_rc_box_acquire(self);
}

static void evidence_clear(gpointer data) {
    evidence *self = data;
    g_array_unref(self->observations);
    g_mutex_clear(&self->lock);
}

void evidence_release(evidence *self) {
    g_atomic_rc_box_release_full(self, evidence_clear);
}

static void observe(evidence *self, const shark_board *board, const outcome *result, double took) {
    g_mutex_lock(&self->lock);
    if (result->kind == PASSED && (self->quickest_pass == 0 || took < self->quickest_pass))
        self->quickest_pass = took;
    if (has_failed(result) ? self->failures++ < MOST_FAILURES : self->passes++ < MOST_PASSES)
        g_array_append_vals(self->observations, &(observation){*board, result->kind, result->got},
                            1);
    g_mutex_unlock(&self->lock);
}

void subject_ask(subject *self, sequence calls, terms asked, outcome *result) {
    *result = (outcome){.seed = asked.seed};
    result->full_time = asked.seconds == 0 || asked.seconds >= self->allowed.seconds;
    if (result->full_time)
        asked.seconds = self->allowed.seconds;
    double start = now();
    self->ask(self, calls, &asked, result);
    if (result->kind >= PASSED && is_single(calls) && !asked.zero_unused)
        observe(self->seen, &calls.steps->board, result, now() - start);
}

void subject_free(subject *self) {
    if (!self)
        return;
    evidence_release(self->seen);
    self->close(self);
}

double subject_short_limit(const subject *self) {
    return MIN(MAX(3 * self->seen->quickest_pass, self->allowed.shortest_seconds),
               self->allowed.seconds);
}

bool has_verdict(const outcome *result, GError **error) {
    return result->kind >= PASSED ||
           refuse(error, "%s", result->kind == UNRUNNABLE ? result->errors : "interrupted");
}

void leave_unjudged(outcome *result, const GError *problem) {
    result->kind = problem && !interrupted() ? UNRUNNABLE : UNFINISHED;
    if (problem)
        g_strlcpy(result->errors, problem->message, sizeof result->errors);
}
