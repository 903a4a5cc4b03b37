/* Reads what a job was doing when it ended, and what its engine left. */
#include "campaign/state.h"

#include <sys/wait.h>

enum { LIBFUZZER_INTERRUPTED = 72, STEPS_TO_CLEAR = 100 };
static const double seconds_to_clear = 5;

/* Returns what that build was given, as far back as the ring goes. */
static sequence copy_history(const solver_log *log) {
    sequence history = {0};
    uint64_t end = log->steps;
    for (uint64_t number = end - MIN(end, HISTORY_STEPS); number < end; number++) {
        const step *call = &log->history[number % HISTORY_STEPS];
        /* A core that writes wildly may have spoiled the board. */
        if (shark_board_is_valid(&call->board) && call->times > 0 && call->style < CALL_STYLES)
            sequence_append(&history, call);
    }
    return history;
}

/* A failure that the sanitized probe does not show is tried on the build that failed, or else on
 * the last that ships. */
static subject *other_build_for(const campaign *self, solver_id id) {
    return self->subjects->pdata[id == GCC_CORE ? 1 : self->subjects->len - 1];
}

/* Anyone may have ended the process, so this looks for a sign that the core did. */
static bool has_core_crashed(const campaign *self, const job *ended, sequence history) {
    const call_status *calls = &ended->memory->status;
    /* Every fault in a target goes through a sanitizer, which exits or aborts. A build with no
     * sanitizer can spoil the process, which then dies between two calls. */
    int status = ended->process->end.status;
    bool is_from_within = WIFSIGNALED(status) ? WTERMSIG(status) == SIGABRT
                                              : WEXITSTATUS(status) != LIBFUZZER_INTERRUPTED;
    if (calls->failure != NO_FAILURE ||
        (self->engine == LIBFUZZER && is_from_within && (calls->in_call || status != 0)))
        return true;
    run_options options = {.deadline = now() + seconds_to_clear, .fresh = true};
    subject *other = other_build_for(self, ended->memory->solver);
    return calls->in_call &&
           subject_run(other, sequence_tail(history, STEPS_TO_CLEAR), options).kind == CRASH;
}

/* A crash has no signature until a probe has had it. */
static finding *failure_of(const campaign *self, const call_status *calls, outcome_kind verdict,
                           sequence history) {
    outcome failure = {verdict == PASSED ? CRASH : verdict, .boards = sequence_length(history),
                       .full_time = true};
    if (calls->failure == FAILED_MISMATCH)
        judge_answer(&history.last->board, &calls->wrong, true, &failure);
    else if (calls->failure == FAILED_MEMORY)
        failure.kind = OUT_OF_MEMORY;
    return finding_new(self->probe, history, &failure);
}

bool examine_job(campaign *self, job *ended, outcome_kind verdict) {
    job_memory *memory = ended->memory;
    if (memory->pid == 0 || memory->at_limit || !ended->process)
        return false;
    memory->pid = 0;
    g_auto(sequence) history = copy_history(&memory->logs[memory->solver % SOLVERS]);
    const char *artifact = join_path(ended->folder, "failure.in");
    const char *examined = join_path(ended->folder, ".examined");
    if (history.count == 0 || (verdict == PASSED && !has_core_crashed(self, ended, history))) {
        /* AFL++ takes any death of its target for a crash, and has saved the input. */
        write_file(examined, "", NULL);
        return false;
    }
    search_end_turn(&memory->search);
    /* The board is an artifact for as long as this run might be killed before it is saved. */
    write_file(artifact, text_of(SINGLE(history.last->board)), NULL);
    record_failure(self, failure_of(self, &memory->status, verdict, history),
                   engine_titles[self->engine], self->probe,
                   (triage_options){.other_build = other_build_for(self, memory->solver)});
    if (!self->problem)
        rename(artifact, examined);
    return true;
}

/* Adds the inputs in a folder of an engine's. AFL++ keeps its own one level down. It also copies
 * the seeds into its queue, and marks them so. */
static void load_inputs(campaign *self, const char *folder, const char *kind, GPtrArray *out) {
    const char *nested = join_path(folder, "default");
    FOR_EACH (
        const char, path,
        list_folder(join_path(is_folder(nested) ? nested : folder, kind), first_problem(self)))
        if (!matches(g_str_equal(kind, "queue") ? ",orig:" : "\\AREADME", base_name(path)))
            boards_load(out, path, first_problem(self));
}

/* Artifacts are from a run that was killed, or from a failure outside the core. */
static void examine_artifacts(campaign *self, const char *folder) {
    GPtrArray *artifacts = boards_new();
    if (!boards_load(artifacts, join_path(folder, "failure.in"), NULL) &&
        !exists(join_path(folder, ".examined"))) {
        load_inputs(self, folder, "crashes", artifacts);
        load_inputs(self, folder, "hangs", artifacts);
    }
    boards_sort(artifacts);
    engine_kind kind = g_str_has_prefix(base_name(folder), engine_names[AFL]) ? AFL : LIBFUZZER;
    FOR_EACH (const board_file, file, artifacts)
        record_failure(self, finding_new(self->probe, file->calls, &(outcome){CRASH}),
                       engine_titles[kind], self->probe,
                       (triage_options){.other_build = other_build_for(self, GCC_CORE)});
}

void collect_engine_output(campaign *self) {
    guint known = self->files->len;
    const GPtrArray *names = own_names(self->space->files, "engine-state/");
    FOR_EACH (const char, name, names) {
        examine_artifacts(self, workspace_path(self->space, name));
        load_inputs(self, workspace_path(self->space, name), "queue", self->files);
    }
    if (self->jobs->len > 0)
        load_records(self);
    for (guint i = known; i < self->files->len; i++) {
        board_file *file = self->files->pdata[i];
        keep_board(self, file->calls);
        /* An engine may keep a board that only the fast solver has checked. Its replay checks
         * this. */
        file->answer = reference_solve(board_in(file), NULL);
        if (self->jobs->len > 0)
            g_ptr_array_add(self->passed, file);
    }
    FOR_EACH (const char, name, names)
        if (!self->problem)
            remove_own(self->space->files, name, &self->problem);
}
