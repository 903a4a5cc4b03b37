#include "campaign/state.h"

#include "decode.h"
#include "os/parts.h"

void campaign_fail(campaign *self, GError *problem) {
    if (self->problem)
        g_clear_error(&problem);
    else
        self->problem = problem;
}

static bool open_folders(campaign *self, GError **error) {
    const campaign_plan *plan = self->plan;
    g_autofree char *own = own_corpus();
    self->kept_folder = g_build_filename(plan->out, "corpus", NULL);
    self->records_folder = g_build_filename(plan->out, "records", NULL);
    g_autofree char *state = g_build_filename(plan->out, "engine-state", NULL);
    self->state_folder = g_canonicalize_filename(state, NULL);
    if (is_within(self->kept_folder, plan->corpus) || is_within(self->kept_folder, own) ||
        is_within(plan->corpus, self->kept_folder) || is_within(plan->corpus, state) ||
        is_within(plan->corpus, self->records_folder))
        return refuse(error,
                      "--out %s would write into a corpus that is only to be read; choose another "
                      "folder",
                      plan->out);
    g_autofree char *logs = g_build_filename(plan->out, "logs", NULL);
    g_autoptr(GPtrArray) paths = NULL;
    if (!(self->space = workspace_open(plan->out, "fuzz", error)) ||
        !make_folders(self->kept_folder, error) || !make_folders(logs, error) ||
        !(paths = list_folder(self->kept_folder, error)))
        return false;
    for (guint i = 0; i < paths->len; i++)
        g_hash_table_add(self->kept, g_strdup(base_name(paths->pdata[i])));
    self->space->seed = plan->seed;
    return true;
}

static bool prepare(campaign *self, GPtrArray *seeds, GError **error) {
    const campaign_plan *plan = self->plan;
    if (!boards_load(seeds, plan->corpus, error) || !open_folders(self, error))
        return false;
    catch_interrupts();
    if (!(self->probe = core_subject(self->tested, usual_build(self->tested), error)))
        return false;
    for (engine_kind kind = 0; kind < ENGINE_KINDS; kind++)
        if (plan->engines[kind] && !engine_find(self, kind, error))
            return false;
    if (seeds->len == 0) {
        note("%s holds no boards, so this is a cold start.", plan->corpus);
        boards_add(seeds, SINGLE(decode_board(NULL, 0)), "the empty input"); /* AFL++ needs one */
    }
    /* AFL++ runs this first in every process. */
    if (plan->engines[AFL])
        boards_add(seeds, SINGLE(decode_board((const uint8_t *)"##SI", 4)),
                   "AFL++'s start-up input");
    return true;
}

static void fuzz(campaign *self) {
    const campaign_plan *plan = self->plan;
    bool both = plan->engines[LIBFUZZER] && plan->engines[AFL];
    note("Replayed %u board%s. Fuzzing with %s for %g s (%d job%s, seed %" G_GUINT64_FORMAT ").",
         self->replayed, plural(self->replayed),
         both ? "libFuzzer and AFL++" : engine_titles[plan->engines[AFL]], plan->seconds,
         plan->jobs, plural((guint64)plan->jobs), plan->seed);
    campaign_write_seeds(self);
    campaign_supervise(self);
}

static exit_status run(campaign *self, GPtrArray *seeds) {
    self->started = now();
    campaign_collect(self);
    campaign_replay(self, seeds);
    if (!campaign_is_over(self))
        campaign_replay_shipping(self);
    if (!campaign_is_over(self))
        fuzz(self);

    /* The first Ctrl-C ends the search; what it found is still worth confirming and shrinking. */
    bool cut_short = interrupted();
    forget_interrupt();
    for (int i = 0; i < self->job_count && self->jobs[i].process; i++)
        campaign_examine_job(self, &self->jobs[i], WITHIN_LIMITS);
    campaign_collect(self);
    if (!cut_short && !campaign_is_over(self))
        campaign_wrap_counters(self);
    if (!cut_short && !campaign_is_over(self))
        campaign_replay_shipping(self);
    if (!cut_short && !self->problem && !interrupted())
        campaign_measure_lines(self);
    bool found = self->space->findings->len > 0;
    return cut_short && !found ? EXIT_INTERRUPTED : status_of(found, !self->problem);
}

static void release(campaign *self) {
    for (int i = 0; i < self->job_count; i++) {
        child_free(self->jobs[i].process);
        g_free(self->jobs[i].name);
        g_free(self->jobs[i].folder);
    }
    g_free(self->jobs);
    shared_memory_free(self->memory);
    subject_free(self->probe);
    g_clear_pointer(&self->builds, g_ptr_array_unref);
    workspace_free(self->space);
    g_free(self->targets[LIBFUZZER]);
    g_free(self->targets[AFL]);
    g_free(self->kept_folder);
    g_free(self->state_folder);
    g_free(self->records_folder);
    g_clear_error(&self->problem);
}

exit_status campaign_run(const campaign_plan *plan, core *tested, GError **error) {
    double start = now();
    g_autoptr(GHashTable) kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) files = boards_new();
    g_autoptr(GPtrArray) passed = g_ptr_array_new();
    campaign self = {plan, tested, .kept = kept, .files = files, .passed = passed};
    exit_status status =
        prepare(&self, files, &self.problem) ? run(&self, files) : status_of(false, false);
    if (self.space) {
        self.space->seconds = now() - start;
        status = campaign_summarize(&self, status, error);
    }
    if (!*error)
        *error = g_steal_pointer(&self.problem);
    release(&self);
    return status;
}
