/* From what an engine or a replay saw to a finding. */
#include "campaign/state.h"

#include "report/report.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum { MOST_TWINS = 20, LIBFUZZER_INTERRUPTED = 72 };

/* One bug fails on many boards, so a run reports each once. */
static const finding *find_twin(const campaign *self, const outcome *seen) {
    for (guint i = 0; i < self->space->findings->len; i++) {
        const finding *earlier = self->space->findings->pdata[i];
        if (same_bug(&earlier->seen, seen))
            return earlier;
    }
    return NULL;
}

/* A twin may yet be another bug, so the next run here replays it. */
static bool is_twin(campaign *self, const finding *found) {
    const finding *twin = find_twin(self, &found->seen);
    if (!twin)
        return false;
    g_autofree char *name = finding_name(twin);
    g_autofree char *board = name_of(SINGLE(*finding_board(found)));
    g_autofree char *text = text_of(SINGLE(*finding_board(found)));
    /* The slots bound what a shallow bug leaves in a long run. */
    g_autofree char *path = g_strdup_printf("%s/findings/%s.twin-%u", self->plan->out, name,
                                            g_str_hash(board) % MOST_TWINS);
    if (!exists(path))
        write_file(path, text, NULL);
    return true;
}

/* Unset memory holds one thing in an engine's old process, and another in a fresh one. */
static finding *try_memory_sanitizer(campaign *self, finding *found) {
    g_autoptr(subject) probe = usual_build(self->tested) == BUILD_MEMORY
                                   ? NULL
                                   : core_subject(self->tested, BUILD_MEMORY, NULL);
    if (!probe)
        return found;
    outcome result;
    subject_ask(probe, finding_calls(found), (terms){.deadline = now() + 30}, &result);
    if (!has_failed(&result))
        return found;
    finding *explained = finding_new(probe, finding_calls(found), &result);
    settle(probe, explained);
    finding_free(found);
    return explained;
}

void campaign_report(campaign *self, subject *tested, sequence calls, const outcome *seen,
                     const char *found_by) {
    g_autoptr(finding) found = finding_new(tested, calls, seen);
    double found_after = now() - self->started;
    const shark_board board = *finding_board(found);
    /* An engine's crash has no signature until a probe has had it. */
    if (self->space->findings->len > 0 && !seen->fresh)
        adopt_if_failing(tested, found, SINGLE(board), false);
    if (is_twin(self, found))
        return;
    note("%s on a board of N=%d (%s); confirming and shrinking it", kind_of(found), board.side,
         found_by);
    settle(tested, found);
    if (found->certainty == NOT_REPEATED)
        found = try_memory_sanitizer(self, found);
    if (found->certainty == NOT_REPEATED || found->certainty == UNCONFIRMED)
        g_array_remove_range(found->steps, 0, found->steps->len - 1);
    if (is_twin(self, found))
        return;
    found->found_by = found_by;
    found->found_after = found_after;
    if (found->seen.compared && self->memory && found->certainty == CONFIRMED)
        ((tally *)self->memory->bytes)->known_differences |= 1U << found->seen.signature.how;
    GError *problem = NULL;
    workspace_publish(self->space, g_steal_pointer(&found), &problem);
    campaign_fail(self, problem);
}

/* Whether something other than the core may have ended the engine. */
static bool was_ended_from_outside(const child *engine) {
    int status = engine->end.status;
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    struct rlimit cpu;
    return number == SIGKILL || number == SIGTERM || number == SIGXFSZ ||
           (!number && WEXITSTATUS(status) == LIBFUZZER_INTERRUPTED) ||
           getrlimit(RLIMIT_CPU, &cpu) != 0 || cpu.rlim_cur != RLIM_INFINITY;
}

/* What the copy of the core that failed was given. */
static GArray *copy_history(const job *stopped) {
    const job_tally *counts = stopped->tally;
    GArray *steps = g_array_new(false, false, sizeof(step));
    uint64_t end = counts->boards;
    for (uint64_t number = end - MIN(end - stopped->earlier_boards, HISTORY_STEPS); number < end;
         number++) {
        const step *call = &counts->history[number % HISTORY_STEPS];
        /* A core that writes wildly may have spoiled the board. */
        if (counts->watched[number % HISTORY_STEPS] == counts->watched[(end - 1) % HISTORY_STEPS] &&
            shark_board_is_valid(&call->board))
            g_array_append_vals(steps, &(step){call->board, call->once, 1}, 1);
    }
    return steps;
}

bool campaign_examine_job(campaign *self, job *stopped, breach broke) {
    job_tally *counts = stopped->tally;
    bool failed = counts->disagreed || counts->died || broke ||
                  (counts->in_call && !was_ended_from_outside(stopped->process));
    g_autoptr(GArray) steps = failed ? copy_history(stopped) : NULL;
    if (!failed || steps->len == 0)
        return false;
    sequence history = sequence_in(steps);
    outcome seen = {.kind = broke == OVER_MEMORY ? OUT_OF_MEMORY
                            : broke              ? TOO_SLOW
                                                 : CRASH,
                    .signature = {.error = "the engine's process ended in the core"},
                    .boards = history.count,
                    .full_time = true};
    if (broke || counts->disagreed)
        seen.signature.error[0] = '\0';
    if (counts->disagreed)
        judge_answer(&last_step(history)->board, &counts->wrong, true, &seen);
    counts->in_call = counts->died = counts->disagreed = false;

    /* AFL++ saves its own last input, which is innocent if the search was running. The real board
     * takes its place, in case this process is killed before the finding is saved. */
    g_autofree char *folder = g_build_filename(stopped->folder, "crashes", NULL);
    g_autofree char *path = g_build_filename(folder, "last.in", NULL);
    g_autofree char *text = text_of(SINGLE(last_step(history)->board));
    if (remove_tree(folder, NULL) && make_folders(folder, NULL))
        write_file(path, text, NULL);
    campaign_report(self, self->probe, history, &seen, engine_titles[stopped->kind]);
    if (!self->problem)
        remove_tree(folder, NULL);
    return true;
}

/* Artifacts are from a run that was killed, or from a failure outside the core. */
static void examine_artifacts(campaign *self, engine_kind kind) {
    g_autoptr(GPtrArray) artifacts = boards_new();
    engine_load(self, kind, "crashes", artifacts);
    engine_load(self, kind, "hangs", artifacts);
    boards_sort(artifacts);
    for (guint i = 0; i < artifacts->len; i++) {
        const board_file *file = artifacts->pdata[i];
        outcome seen = {.kind = CRASH, .signature = {.error = "an engine saved this board"}};
        campaign_report(self, self->probe, file->calls, &seen, engine_titles[kind]);
    }
}

void campaign_collect(campaign *self) {
    guint known = self->files->len;
    for (engine_kind kind = 0; kind < ENGINE_KINDS; kind++) {
        examine_artifacts(self, kind);
        engine_load(self, kind, "queue", self->files);
    }
    if (self->job_count > 0 && is_folder(self->records_folder) && !self->problem)
        boards_load(self->files, self->records_folder, &self->problem);
    for (guint i = known; i < self->files->len; i++) {
        campaign_keep(self, ((board_file *)self->files->pdata[i])->calls);
        if (self->job_count > 0)
            g_ptr_array_add(self->passed, self->files->pdata[i]);
    }
    if (!self->problem)
        remove_tree(self->state_folder, &self->problem);
}
