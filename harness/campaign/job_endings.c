/* What a job was doing when it ended, and what its engine left. */
#include "campaign/state.h"

#include "os/machine.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LIBFUZZER_INTERRUPTED = 72 };

static bool is_from_outside(int status) {
    if (!WIFSIGNALED(status))
        return WEXITSTATUS(status) == LIBFUZZER_INTERRUPTED;
    int number = WTERMSIG(status);
    return number == SIGKILL || number == SIGTERM || number == SIGXFSZ || number == SIGXCPU;
}

/* AFL++ keeps its target's exit status to itself, so `ulimit -t` shows only in the time used. */
static bool has_core_failed(const campaign *self, const job *ended) {
    const job_memory *memory = ended->memory;
    if (memory->status.failure != NO_FAILURE)
        return true;
    if (self->engine == AFL && has_reached_cpu_limit(ended->cpu_seconds))
        return false;
    /* A build with no sanitizer can spoil the process, which then dies between two calls. */
    bool died_by_itself = ended->process->end.status != 0 && self->engine == LIBFUZZER;
    return memory->died || ((memory->status.in_call || died_by_itself) &&
                            !is_from_outside(ended->process->end.status));
}

/* What that build was given, as far back as the ring goes. */
static sequence copy_history(const solver_log *log) {
    sequence history = {0};
    uint64_t end = log->steps;
    for (uint64_t number = end - MIN(end, HISTORY_STEPS); number < end; number++) {
        const step *call = &log->history[number % HISTORY_STEPS];
        /* A core that writes wildly may have spoiled the board. */
        if (shark_board_is_valid(&call->board) && call->times > 0)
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

bool examine_job(campaign *self, job *ended, exceeded_limit which) {
    job_memory *memory = ended->memory;
    if (memory->pid == 0 || (which == WITHIN_LIMITS && !has_core_failed(self, ended)))
        return false;
    g_auto(sequence) history = copy_history(&memory->logs[memory->solver % SOLVERS]);
    if (history.count == 0)
        return false;
    outcome failure = failure_of(memory, which, history);
    memory->pid = 0;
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
    return true;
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
        keep_board(self, ((board_file *)self->files->pdata[i])->calls);
        if (self->job_count > 0)
            g_ptr_array_add(self->passed, self->files->pdata[i]);
    }
    for (guint i = 0; i < names->len && !self->problem; i++)
        remove_own(self->space->files, names->pdata[i], &self->problem);
}
