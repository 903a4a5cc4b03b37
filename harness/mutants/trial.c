/* Builds each mutant, and counts the failing boards that it fixes and the others that it breaks. */
#include "mutants/trial.h"

/* A mutant that has fixed none of this many boards is given up. */
enum { HOPELESS_AFTER = 4 };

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

outcome_kind run_on(const trial *self, subject *probe, sequence calls) {
    outcome result;
    subject_run(probe, calls, (run_options){self->run_seconds, .fresh = !is_single(calls)},
                &result);
    return result.kind;
}

/* Returns whether a build failed for what the source says, and not, say, for a full disk. */
static bool is_compile_error(const GError *problem) {
    return !interrupted() && !matches("No space left|quota exceeded", problem->message) &&
           matches(":\\d+:\\d+: (fatal )?error: |undefined reference|multiple "
                   "definition|relocation truncated|no source defines",
                   problem->message);
}

static void replay_boards(const trial *self, subject *probe, mutant *change, GError **error) {
    FOR_EACH (const board_file, file, self->failing) {
        if (!change->file ||
            change->failing_tried - change->fixed >= HOPELESS_AFTER + 2 * change->fixed)
            break;
        change->failing_tried++;
        change->fixed += run_on(self, probe, file->calls) == PASSED;
    }
    if (change->failing_tried > 0 && change->fixed == 0)
        return;
    replay progress = {probe, self->passing, self->run_seconds};
    double start = now();
    as_probe(probe)->cpu_seconds = 0;
    for (finding *seen;
         change->broken < self->most_broken && (seen = next_failure(&progress, error));
         finding_free(seen))
        change->broken++;
    change->passing_tried = progress.done;
    change->wall_seconds = MAX(change->wall_seconds, now() - start);
    change->cpu_seconds = MAX(change->cpu_seconds, as_probe(probe)->cpu_seconds);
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
        survivor->killer = g_intern_string(formatted("%s%s", stem, extension_of(calls)));
}

void try_mutant(mutant *change, const trial *self) {
    if (interrupted() || (self->deadline > 0 && now() > self->deadline))
        return;
    LOCAL_ARENA;
    g_autoptr(GError) problem = NULL;
    core *changed = open_mutant(self, change, &problem);
    for (const build_kind *build = self->builds;
         *build != BUILDS && !problem && change->broken == 0; build++) {
        subject *probe =
            core_has_build(changed, *build) ? probe_for(self, changed, *build, &problem) : NULL;
        if (probe)
            replay_boards(self, probe, change, &problem);
    }
    bool is_invalid = problem && change->file && is_compile_error(problem);
    if (!problem && change->file && change->broken == 0 && self->campaign_seconds > 0)
        run_campaign(self, changed, change, &problem);
    change->is_built = !problem;
    change->is_tried = !problem || is_invalid;
    if (!change->is_tried && !interrupted())
        change->problem = g_intern_string(problem->message);
}

void try_all_mutants(const trial *self) {
    GThreadPool *pool =
        g_thread_pool_new((GFunc)try_mutant, (trial *)self, self->plan->jobs, false, NULL);
    FOR_EACH (mutant, change, self->mutants)
        g_thread_pool_push(pool, change, NULL);
    for (guint left; (left = g_thread_pool_unprocessed(pool)) > 0; g_usleep(G_USEC_PER_SEC / 20))
        show_progress("%u of %u changes tried", self->mutants->len - left, self->mutants->len);
    g_thread_pool_free(pool, false, true);
    clear_progress();
}
