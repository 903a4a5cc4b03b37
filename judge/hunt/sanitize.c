/* A second build of a C or C++ program, for the errors that leave its answers right. */
#include "hunt/progress.h"

#include "triage/triage.h"

static finding *try_board(subject *sanitized, const shark_board *board) {
    outcome result;
    subject_run(sanitized, SINGLE(*board), (run_options){.seconds = sanitized->limits.seconds / 8},
                &result);
    return result.kind == CRASH ? finding_new(sanitized, SINGLE(*board), &result) : NULL;
}

static gpointer run_corpus(gpointer data) {
    hunt *self = data;
    g_autoptr(subject) sanitized = program_subject(self->solution, SANITIZED, NULL);
    finding *found = NULL;
    for (guint i = 0; sanitized && i < self->corpus->len && !found && !self->closing; i++)
        found = try_board(sanitized, board_in(self->corpus->pdata[i]));
    return found;
}

void start_sanitizing(hunt *self) {
    if (program_is_native(self->solution) && !self->plan->program.sanitize)
        self->sanitizing = g_thread_new("sanitized build", run_corpus, self);
}

finding *finish_sanitizing(hunt *self, const finding *found) {
    if (!self->sanitizing)
        return NULL;
    g_autoptr(finding) warning = g_thread_join(g_steal_pointer(&self->sanitizing));
    g_autoptr(GError) problem = NULL;
    g_autoptr(subject) sanitized =
        interrupted() ? NULL : program_subject(self->solution, SANITIZED, &problem);
    if (problem)
        note_limitation("the program was not run under the sanitizers: %.300s", problem->message);
    if (!sanitized)
        return NULL;
    finding *own = found ? try_board(sanitized, finding_board(found)) : NULL;
    if (own)
        return own;
    double end = now() + MAX(1, self->plan->seconds / 4);
    for (guint i = 0; i < self->unusual->len && !warning && !found && now() < end; i++)
        warning = try_board(sanitized, &g_array_index(self->unusual, shark_board, i));
    if (warning && !found)
        return triage(sanitized, warning->calls, &warning->failure,
                      (triage_options){.unexplained = true});
    return g_steal_pointer(&warning);
}
