/* Makes a second build of a C or C++ program, for the errors that leave its answers right. */
#include "hunt/progress.h"

static finding *find_error(subject *sanitized, const shark_board *board) {
    outcome result = subject_run(sanitized, SINGLE(*board),
                                 (run_options){.seconds = sanitized->limits.seconds / 8});
    return result.kind == CRASH ? finding_new(sanitized, SINGLE(*board), &result) : NULL;
}

static gpointer run_corpus(gpointer data) {
    hunt *self = data;
    subject *sanitized = program_subject(self->solution, SANITIZED, NULL);
    finding *found = NULL;
    FOR_EACH (const board_file, file, self->corpus)
        if (sanitized && !found && !self->closing)
            found = find_error(sanitized, board_in(file));
    return found;
}

void start_sanitizing(hunt *self) {
    if (self->solution->is_native && !self->solution->choice.sanitize)
        self->sanitizing = g_thread_new("sanitized build", run_corpus, self);
}

finding *finish_sanitizing(hunt *self, const finding *found) {
    if (!self->sanitizing)
        return NULL;
    g_autoptr(finding) warning = g_thread_join(g_steal_pointer(&self->sanitizing));
    g_autoptr(GError) problem = NULL;
    subject *sanitized =
        interrupted() ? NULL : program_subject(self->solution, SANITIZED, &problem);
    if (problem)
        note_limitation(
            formatted("the program was not run under the sanitizers: %.300s", problem->message));
    if (!sanitized)
        return NULL;
    finding *own = found ? find_error(sanitized, finding_board(found)) : NULL;
    if (own)
        return own;
    double end = now() + MAX(1, self->plan->seconds / 4);
    for (guint i = 0; i < self->unusual->len && !warning && !found && now() < end; i++)
        warning = find_error(sanitized, &g_array_index(self->unusual, shark_board, i));
    /* A warning has no room for an explanation, so it is only shrunk. */
    if (warning && !found) {
        confirm(sanitized, warning, reproduce((subject *[]){sanitized, NULL}, warning));
        minimize(sanitized, warning, false);
    }
    return g_steal_pointer(&warning);
}
