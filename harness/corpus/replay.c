#include "corpus/corpus.h"

enum { BATCH_BOARDS = 256 };

static bool has_doubtful_answer(const board_file *file) {
    return file->answer != NO_ANSWER && file->answer != fast_solve(board_in(file), NULL);
}

static void replay_file(subject *tested, const board_file *file, run_options options,
                        outcome *result) {
    /* A sequence says all that its process is given. */
    options.fresh = !is_single(file->calls);
    /* An answer is called stale only on the reference's word. */
    options.thorough |= has_doubtful_answer(file);
    *result = subject_run(tested, file->calls, options);
    if (result->kind == PASSED && file->answer != NO_ANSWER && file->answer != result->expected) {
        result->kind = STALE_ANSWER;
        result->got = file->answer;
    }
}

finding *replay_on_builds(const GPtrArray *subjects, const board_file *file, double seconds,
                          GError **error) {
    FOR_EACH (subject, tested, subjects) {
        outcome result;
        replay_file(tested, file, (run_options){seconds, .thorough = tested == subjects->pdata[0]},
                    &result);
        if (result.kind != PASSED)
            return has_verdict(&result, error) ? finding_new(tested, file->calls, &result) : NULL;
    }
    return NULL;
}

finding *first_failure(const run_plan *plan, GPtrArray *files, const char *purpose,
                       GError **error) {
    const GPtrArray *subjects = files ? core_subjects(plan->tested, error) : NULL;
    FOR_EACH (board_file, file, subjects ? files : NULL) {
        /* A stored answer that is wrong is no fault of the core's. */
        file->answer = NO_ANSWER;
        finding *found = replay_on_builds(subjects, file, 0, error);
        if (found || *error)
            return found;
    }
    if (!*error)
        note("The core passes %s, so there is nothing to %s.", joined(plan->paths, ", "), purpose);
    return NULL;
}

/* Runs the next files that can share a process, or else the next one alone. A sequence needs a
 * process to itself, and a wrong stored answer a report of its own. Returns how many were
 * started. */
static guint run_batch(const replay *self, sequence *calls, outcome *result) {
    board_file **files = (board_file **)self->files->pdata;
    for (guint i = self->done; i < self->files->len && calls->count < BATCH_BOARDS &&
                               is_single(files[i]->calls) && !has_doubtful_answer(files[i]);
         i++)
        sequence_append(calls, files[i]->calls.first);
    if (calls->count > 0) {
        *result = subject_run(self->tested, *calls, (run_options){self->seconds});
        return (guint)result->boards;
    }
    sequence_set(calls, files[self->done]->calls);
    replay_file(self->tested, files[self->done], (run_options){self->seconds}, result);
    return 1;
}

finding *next_failure(replay *self, GError **error) {
    while (self->done < self->files->len) {
        g_auto(sequence) calls = {0};
        outcome result;
        guint started = run_batch(self, &calls, &result);
        if (!has_verdict(&result, error))
            return NULL;
        for (guint i = 0; self->passed && i < started - has_failed(&result); i++)
            g_ptr_array_add(self->passed, self->files->pdata[self->done + i]);
        self->done += started;
        self->last = self->files->pdata[self->done - 1];
        /* One hang is enough to wait out. */
        if (result.kind == TOO_SLOW)
            self->seconds = subject_short_limit(self->tested);
        if (has_failed(&result))
            return finding_new(self->tested, calls, &result);
        if (self->passed)
            show_progress("replaying the corpus: %u of %u files", self->done, self->files->len);
    }
    return NULL;
}

void weigh_stored_answers(finding *found, const GPtrArray *files) {
    guint for_reference = 0;
    guint against = 0;
    FOR_EACH (const board_file, file, found->failure.kind == HARNESS_FAULT ? files : NULL) {
        bool is_references = file->answer == reference_solve(board_in(file), NULL);
        bool is_fast_solvers = file->answer == fast_solve(board_in(file), NULL);
        for_reference += is_references && !is_fast_solvers;
        against += is_fast_solvers && !is_references;
    }
    if (for_reference + against > 0)
        found->remark = formatted("Where those solvers differ, %u of the stored answers side with "
                                  "the fast solver, and %u with the reference.\n",
                                  against, for_reference);
}
