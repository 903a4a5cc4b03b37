/* What a job's processes were doing when they ended, and what its engine left. */
#include "campaign/state.h"

#include "os/machine.h"
#include "store/ownership.h"

#include <signal.h>
#include <sys/wait.h>

enum { LIBFUZZER_INTERRUPTED = 72 };

static bool is_from_outside(int status) {
    if (!WIFSIGNALED(status))
        return WEXITSTATUS(status) == LIBFUZZER_INTERRUPTED;
    int number = WTERMSIG(status);
    return number == SIGKILL || number == SIGTERM || number == SIGXFSZ || number == SIGXCPU;
}

/* AFL++ keeps its target's exit status to itself, so `ulimit -t` shows only in the time used. */
static bool has_core_failed(const job *ended, process_role role) {
    const process_log *log = &ended->memory->processes[role];
    if (log->status.failure != NO_FAILURE)
        return true;
    if (role != ENGINE_PROCESS)
        return log->died && !is_from_outside(log->wait_status);
    if (ended->kind == AFL && has_reached_cpu_limit(ended->cpu_seconds[role]))
        return false;
    return log->died || (log->status.in_call && !is_from_outside(ended->process->end.status));
}

/* What the process was given, as far back as the ring goes. */
static sequence copy_history(const process_log *log) {
    sequence history = {0};
    uint64_t end = log->boards;
    for (uint64_t number = end - MIN(end - log->earlier_boards, HISTORY_STEPS); number < end;
         number++) {
        const step *call = &log->history[number % HISTORY_STEPS];
        /* A core that writes wildly may have spoiled the board. */
        if (shark_board_is_valid(&call->board))
            sequence_append(&history, &(step){1, call->once, call->board});
    }
    return history;
}

/* A crash has no signature until a probe has had it. */
static outcome failure_of(const campaign *self, const process_log *log, exceeded_limit which,
                          sequence history) {
    outcome failure = {.kind = CRASH, .boards = history.count, .full_time = true};
    if (log->status.failure == FAILED_MISMATCH) {
        judge_answer(&history.last->board, &log->wrong, true, &failure);
    } else if (which == OVER_MEMORY || log->status.failure == FAILED_MEMORY) {
        failure.kind = OUT_OF_MEMORY;
    } else if (which != WITHIN_LIMITS) {
        failure.kind = TOO_SLOW;
        failure.full_time = log->status.limits.set_up_seconds >= self->probe->limits.set_up_seconds;
    }
    return failure;
}

/* A failure that the sanitizers do not show is tried on the build that failed. For the instrumented
 * one, that is the same compiler's without the sites, which `repro` can run. */
static subject *other_build_for(const campaign *self, process_role role) {
    build_kind build = role == INSTRUMENTED_SEARCHER ? BUILD_CLANG : build_of_role(self, role);
    for (guint i = 1; i < self->subjects->len; i++)
        if (((subject *)self->subjects->pdata[i])->build == build)
            return self->subjects->pdata[i];
    return NULL;
}

static bool examine_process(campaign *self, job *ended, process_role role, exceeded_limit which) {
    process_log *log = &ended->memory->processes[role];
    g_auto(sequence) history = copy_history(log);
    if (history.count == 0)
        return false;
    outcome failure = failure_of(self, log, which, history);
    log->status = (call_status){log->status.limits};
    log->died = false;

    /* The board takes the place of any artifact, in case this run is killed before it is saved. */
    g_autofree char *folder = g_build_filename(ended->folder, "crashes", NULL);
    g_autofree char *path = g_build_filename(folder, "last.in", NULL);
    g_autofree char *text = text_of(SINGLE(history.last->board));
    if (remove_engine_output(ended->folder, "crashes", NULL) && !is_suspicion(&failure) &&
        make_folders(folder, NULL))
        write_file(path, text, NULL);
    sighting where = {self->probe, other_build_for(self, role), engine_titles[ended->kind]};
    report_failure(self, where, history, &failure);
    if (!self->problem)
        remove_engine_output(ended->folder, "crashes", NULL);
    return true;
}

bool examine_job(campaign *self, job *ended, process_role over_limit, exceeded_limit which) {
    if (which != WITHIN_LIMITS)
        return examine_process(self, ended, over_limit, which);
    for (process_role role = 0; role < JOB_PROCESSES; role++)
        if (has_core_failed(ended, role))
            return examine_process(self, ended, role, WITHIN_LIMITS);
    return false;
}

/* Artifacts are from a run that was killed, or from a failure outside the core. */
static void examine_artifacts(campaign *self, engine_kind kind) {
    g_autoptr(GPtrArray) artifacts = boards_new();
    engine_load(self, kind, "crashes", artifacts);
    engine_load(self, kind, "hangs", artifacts);
    boards_sort(artifacts);
    for (guint i = 0; i < artifacts->len; i++) {
        const board_file *file = artifacts->pdata[i];
        sighting where = {self->probe, other_build_for(self, GCC_SEARCHER), engine_titles[kind]};
        report_failure(self, where, file->calls, &(outcome){.kind = CRASH});
    }
}

void collect_engine_output(campaign *self) {
    guint known = self->files->len;
    for (engine_kind kind = 0; kind < ENGINE_KINDS; kind++) {
        examine_artifacts(self, kind);
        engine_load(self, kind, "queue", self->files);
    }
    if (self->job_count > 0)
        load_number_records(self, self->files);
    for (guint i = known; i < self->files->len; i++) {
        keep_board(self, ((board_file *)self->files->pdata[i])->calls);
        if (self->job_count > 0)
            g_ptr_array_add(self->passed, self->files->pdata[i]);
    }
    if (!self->problem)
        remove_engine_state(self->state_folder, &self->problem);
}
