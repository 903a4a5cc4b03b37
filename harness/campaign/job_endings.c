/* What a job was doing when it ended, and what its engine left. */
#include "campaign/state.h"

#include "reference.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LIBFUZZER_INTERRUPTED = 72, STEPS_TO_CLEAR = 100 };

static const double seconds_to_clear = 5;

/* Every fault in a target goes through a sanitizer, which exits or aborts. */
static bool is_from_within(int status) {
    if (WIFSIGNALED(status))
        return WTERMSIG(status) == SIGABRT;
    return WEXITSTATUS(status) != LIBFUZZER_INTERRUPTED;
}

static bool has_core_surely_failed(const campaign *self, const job *ended) {
    const call_status *calls = &ended->memory->status;
    int status = ended->process->end.status;
    /* A build with no sanitizer can spoil the process, which then dies between two calls. */
    return calls->failure != NO_FAILURE ||
           (self->engine == LIBFUZZER && is_from_within(status) && (calls->in_call || status != 0));
}

/* Anyone may have ended the process in mid-call. It was the core if that ends a probe too. */
static bool crashes_again(subject *probe, sequence history) {
    outcome result;
    subject_run(probe, sequence_tail(history, STEPS_TO_CLEAR),
                (run_options){.deadline = now() + seconds_to_clear, .fresh = true}, &result);
    return result.kind == CRASH;
}

/* What that build was given, as far back as the ring goes. */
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

/* A crash has no signature until a probe has had it. */
static outcome failure_of(const job_memory *memory, exceeded_limit which, sequence history) {
    outcome failure = {.kind = CRASH, .boards = sequence_length(history), .full_time = true};
    if (memory->status.failure == FAILED_MISMATCH)
        judge_answer(&history.last->board, &memory->wrong, true, &failure);
    else if (which == OVER_MEMORY || memory->status.failure == FAILED_MEMORY)
        failure.kind = OUT_OF_MEMORY;
    else if (which != WITHIN_LIMITS)
        failure.kind = TOO_SLOW;
    return failure;
}

/* A failure that the sanitized probe does not show is tried on the build that failed, or else on
 * the last that ships. */
static subject *other_build_for(const campaign *self, solver_id id) {
    return self->subjects->pdata[id == GCC_CORE ? 1 : self->subjects->len - 1];
}

static bool has_core_failed(const campaign *self, const job *ended, exceeded_limit which,
                            sequence history) {
    const job_memory *memory = ended->memory;
    if (history.count == 0)
        return false;
    return which != WITHIN_LIMITS || has_core_surely_failed(self, ended) ||
           (memory->status.in_call &&
            crashes_again(other_build_for(self, memory->solver), history));
}

static void take_failure(campaign *self, job *ended, exceeded_limit which, sequence history) {
    job_memory *memory = ended->memory;
    outcome failure = failure_of(memory, which, history);
    search_end_turn(&memory->search);

    /* The board is an artifact for as long as this run might be killed before it is saved. */
    g_autofree char *path = g_build_filename(ended->folder, "failure.in", NULL);
    g_autofree char *text = text_of(SINGLE(history.last->board));
    write_file(path, text, NULL);
    sighting where = {self->probe, other_build_for(self, memory->solver),
                      engine_titles[self->engine]};
    take_sighting(self, where, history, &failure);
    g_autofree char *examined = g_build_filename(ended->folder, ".examined", NULL);
    if (!self->problem)
        rename(path, examined);
}

bool examine_job(campaign *self, job *ended, exceeded_limit which) {
    job_memory *memory = ended->memory;
    if (memory->pid == 0 || memory->at_limit)
        return false;
    memory->pid = 0;
    g_auto(sequence) history = copy_history(&memory->logs[memory->solver % SOLVERS]);
    if (has_core_failed(self, ended, which, history)) {
        take_failure(self, ended, which, history);
        return true;
    }
    /* AFL++ takes any death of its target for a crash, and has saved the input. */
    g_autofree char *examined = g_build_filename(ended->folder, ".examined", NULL);
    write_file(examined, "", NULL);
    return false;
}

/* Adds the inputs in a folder of an engine's. AFL++ keeps its own one level down. */
static void load_inputs(campaign *self, const char *engine_folder, const char *kind,
                        GPtrArray *out) {
    g_autofree char *nested = g_build_filename(engine_folder, "default", NULL);
    g_autofree char *folder =
        g_build_filename(is_folder(nested) ? nested : engine_folder, kind, NULL);
    GError *problem = NULL;
    g_autoptr(GPtrArray) inputs = list_folder(folder, &problem);
    for (guint i = 0; !problem && i < inputs->len; i++) {
        const char *name = base_name(inputs->pdata[i]);
        /* AFL++ copies the seeds into its queue, and marks them so. */
        bool is_seed = g_str_equal(kind, "queue") && strstr(name, ",orig:");
        if (!is_seed && !g_str_has_prefix(name, "README"))
            boards_load(out, inputs->pdata[i], &problem);
    }
    campaign_fail(self, problem);
}

/* Artifacts are from a run that was killed, or from a failure outside the core. */
static void examine_artifacts(campaign *self, const char *folder) {
    g_autofree char *unexamined = g_build_filename(folder, "failure.in", NULL);
    g_autofree char *examined = g_build_filename(folder, ".examined", NULL);
    g_autoptr(GPtrArray) artifacts = boards_new();
    if (exists(unexamined)) {
        boards_load(artifacts, unexamined, NULL);
    } else if (!exists(examined)) {
        load_inputs(self, folder, "crashes", artifacts);
        load_inputs(self, folder, "hangs", artifacts);
    }
    boards_sort(artifacts);
    bool is_afls = g_str_has_prefix(base_name(folder), engine_names[AFL]);
    sighting where = {self->probe, other_build_for(self, GCC_CORE),
                      engine_titles[is_afls ? AFL : LIBFUZZER]};
    for (guint i = 0; i < artifacts->len; i++)
        take_sighting(self, where, ((board_file *)artifacts->pdata[i])->calls,
                      &(outcome){.kind = CRASH});
}

void collect_engine_output(campaign *self) {
    guint known = self->files->len;
    g_autoptr(GPtrArray) names = own_names(self->space->files, "engine-state/");
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *folder = workspace_path(self->space, names->pdata[i]);
        examine_artifacts(self, folder);
        load_inputs(self, folder, "queue", self->files);
    }
    if (self->job_count > 0)
        load_records(self, self->files);
    for (guint i = known; i < self->files->len; i++) {
        board_file *file = self->files->pdata[i];
        keep_board(self, file->calls);
        /* An engine may keep a step that has not met the reference. Its replay checks this. */
        file->answer = reference_solve(board_in(file), NULL);
        if (self->job_count > 0)
            g_ptr_array_add(self->passed, file);
    }
    for (guint i = 0; i < names->len && !self->problem; i++)
        remove_own(self->space->files, names->pdata[i], &self->problem);
}
