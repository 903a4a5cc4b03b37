#include "subject/subject.h"

#include "os/console.h"

enum { MOST_PASSES = 3000, MOST_FAILURES = 1000 };

run_history *history_new(void) {
    run_history *self = g_atomic_rc_box_new0(run_history);
    g_mutex_init(&self->lock);
    self->observations = g_array_new(false, false, sizeof(observation));
    return self;
}

run_history *history_share(run_history *self) {
    return g_atomic_rc_box_acquire(self);
}

static void history_clear(gpointer data) {
    run_history *self = data;
    g_array_unref(self->observations);
    g_mutex_clear(&self->lock);
}

void history_release(run_history *self) {
    g_atomic_rc_box_release_full(self, history_clear);
}

void history_forget(run_history *self) {
    g_array_set_size(self->observations, 0);
}

static void observe(run_history *self, const shark_board *board, const outcome *result,
                    double seconds) {
    g_mutex_lock(&self->lock);
    if (result->kind == PASSED && (self->quickest_pass == 0 || seconds < self->quickest_pass))
        self->quickest_pass = seconds;
    guint *count = has_failed(result) ? &self->failures : &self->passes;
    if (*count < (has_failed(result) ? MOST_FAILURES : MOST_PASSES)) {
        observation next = {*board, result->kind, result->got};
        g_array_append_val(self->observations, next);
        ++*count;
    }
    g_mutex_unlock(&self->lock);
}

void subject_run(subject *self, sequence calls, run_options options, outcome *result) {
    *result = (outcome){.seed = options.seed};
    double longest = MAX(self->limits.seconds, self->limits.set_up_seconds);
    result->full_time = options.seconds == 0 || options.seconds >= longest;
    if (result->full_time)
        options.seconds = longest;
    double start = now();
    self->kind->run(self, calls, &options, result);
    if (result->kind >= PASSED && is_single(calls) && !options.zero_unused)
        observe(self->history, &calls.first->board, result, now() - start);
}

void subject_free(subject *self) {
    if (!self)
        return;
    history_release(self->history);
    self->kind->close(self);
}

double subject_short_limit(const subject *self) {
    g_mutex_lock(&self->history->lock);
    double quickest = self->history->quickest_pass;
    g_mutex_unlock(&self->history->lock);
    return MIN(MAX(3 * quickest, self->limits.shortest_seconds), self->limits.seconds);
}

bool has_verdict(const outcome *result, GError **error) {
    if (result->kind < PASSED)
        return refuse(error, "%s", result->kind == UNRUNNABLE ? result->errors : "interrupted");
    return true;
}

void leave_unjudged(outcome *result, const GError *problem) {
    result->kind = problem && !interrupted() ? UNRUNNABLE : UNFINISHED;
    if (problem)
        g_strlcpy(result->errors, problem->message, sizeof result->errors);
}
