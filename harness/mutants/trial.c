/* Builds each mutant, and counts the failing boards that it fixes and the others that it breaks. */
#include "mutants/trial.h"

/* Crashes get no source lines, which take longer to find than a core takes to build. */
subject *probe_for(const trial *self, core *changed, build_kind build, GError **error) {
    subject *probe = changed ? core_subject(changed, build, error) : NULL;
    if (probe)
        as_probe(probe)->runner.crashes.binary = NULL;
    if (probe && self->set_up_seconds > 0)
        probe->limits.set_up_seconds =
            CLAMP(self->set_up_seconds, probe->limits.seconds, probe->limits.set_up_seconds);
    return probe;
}

subject *build_quickly(const trial *self, const mutant *change, GError **error) {
    core *changed = open_mutant(self, change, self->quick_flags, error);
    subject *probe = probe_for(self, changed, self->quick_build, error);
    if (probe) {
        as_probe(probe)->block->most_stores = self->most_stores;
        as_probe(probe)->skips_reference = true;
    }
    return probe;
}

outcome_kind run_on(const trial *self, subject *probe, sequence calls) {
    run_options options = {self->run_seconds, .fresh = !is_single(calls)};
    return subject_run(probe, calls, options).kind;
}

sequence in_a_row(const GPtrArray *boards, guint most, call_style style) {
    sequence *row = arena_own(NEW(sequence, 1), (GDestroyNotify)sequence_clear);
    for (guint i = 0; i < MIN(boards->len, most); i++)
        sequence_append(row, &(step){1, style, *board_in(boards->pdata[i])});
    return *row;
}

guint count_passes(const trial *self, subject *probe, sequence boards) {
    run_options options = {self->run_seconds, .tolerant = true};
    outcome result = boards.count > 0 ? subject_run(probe, boards, options) : (outcome){PASSED};
    bool has_died = result.kind != PASSED && result.kind != WRONG_ANSWER;
    return (guint)(result.boards - MIN(result.wrong_answers + has_died, result.boards));
}

/* Returns whether a build failed for what the source says, and not, say, for a full disk. */
static bool is_compile_error(const GError *problem) {
    return !interrupted() && !matches("No space left|quota exceeded", problem->message) &&
           matches(":\\d+:\\d+: (fatal )?error: |undefined reference|multiple "
                   "definition|relocation truncated|no source defines",
                   problem->message);
}

/* `failed` has the boards that have failed on any build so far. Returns false if the change is to
 * be given up: it fails on the finding, crashes, or breaks too many boards. */
static bool replay_boards(const trial *self, subject *probe, mutant *change, GHashTable *failed,
                          GError **error) {
    FOR_EACH (board_file, file, self->failing) {
        outcome_kind kind = run_on(self, probe, file->calls);
        change->fixed -= kind != PASSED && g_hash_table_add(failed, file);
        if (kind == CRASH || (kind != PASSED && file == self->failing->pdata[0]))
            return false;
    }
    replay progress = {probe, self->passing, self->run_seconds};
    double start = now();
    for (finding *seen; (seen = next_failure(&progress, error));) {
        g_autoptr(finding) broken = seen;
        change->broken += (guint)g_hash_table_add(failed, (board_file *)progress.last);
        if (broken->failure.kind == CRASH || change->broken > self->most_broken)
            return false;
    }
    change->wall_seconds = MAX(change->wall_seconds, now() - start);
    return !*error;
}

/* It gets a process of its own, since campaigns run side by side and each has much to say. */
static command *campaign_command(const trial *self, const core *changed) {
    command *run = command_new(real_path("/proc/self/exe"), "fuzz", "--engine=libfuzzer",
                               formatted("--out=%s/out", changed->folder),
                               formatted("--time=%f", self->campaign_seconds));
    command_add_all(run, (const char **)options_for_core(changed));
    for (char **corpus = self->plan->corpora; *corpus; corpus++)
        command_add(run, "--corpus", *corpus);
    command_set(run, "XDG_CACHE_HOME", changed->folder);
    command_set(run, "GITHUB_STEP_SUMMARY", "");
    return run;
}

static void run_campaign(const trial *self, const core *changed, mutant *survivor, GError **error) {
    GPtrArray *found = boards_new();
    if (run_tool(campaign_command(self, changed), error) ||
        !boards_load(found, join_path(changed->folder, "out/findings"), NULL) || found->len == 0)
        return;
    g_clear_error(error);
    boards_sort(found);
    sequence calls = ((board_file *)found->pdata[0])->calls;
    const char *stem = join_path(self->plan->out, name_of(calls));
    if (store_boards(stem, calls, error))
        survivor->killer = interned("%s%s", stem, extension_of(calls));
}

void try_mutant(mutant *change, const trial *self) {
    LOCAL_ARENA;
    g_autoptr(GError) problem = NULL;
    g_autoptr(GHashTable) failed = g_hash_table_new(NULL, NULL);
    change->fixed = change->failing_tried = self->failing->len;
    change->passing_tried = self->passing->len;
    change->broken = 0;
    core *changed = interrupted() ? NULL : open_mutant(self, change, "", &problem);
    /* The quickest build comes first, since most mutants fail on any. */
    const build_kind order[] = {BUILD_CLANG, usual_build(self->plan->tested), BUILD_GCC};
    bool holds = changed != NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(order) && holds; i++) {
        if (!core_has_build(changed, order[i]))
            continue;
        subject *probe = probe_for(self, changed, order[i], &problem);
        holds = probe && replay_boards(self, probe, change, failed, &problem);
    }
    change->fixed *= holds;
    bool is_invalid = problem && change->file && is_compile_error(problem);
    if (holds && change->file && self->campaign_seconds > 0)
        run_campaign(self, changed, change, &problem);
    change->is_built = changed && !problem;
    change->is_tried = change->is_built || is_invalid;
    if (problem && !is_invalid && !interrupted())
        change->problem = interned("%.6000s", problem->message);
}

void work_through(const trial *self, const GPtrArray *items, GFunc work, const void *context) {
    GThreadPool *pool = g_thread_pool_new(work, (void *)context, self->plan->jobs, false, NULL);
    FOR_EACH (void, item, items)
        g_thread_pool_push(pool, item, NULL);
    for (guint left; (left = g_thread_pool_unprocessed(pool)) > 0; g_usleep(G_USEC_PER_SEC / 20))
        show_progress("%u of %u builds tried", items->len - left, items->len);
    g_thread_pool_free(pool, false, true);
    clear_progress();
}
