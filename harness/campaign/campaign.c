#include "campaign/state.h"

#include "decode.h"
#include "os/parts.h"
#include "report/summary.h"
#include "store/ownership.h"

static bool would_write_into(const campaign *self, const char *corpus) {
    return is_within(self->kept_folder, corpus) || is_within(corpus, self->kept_folder) ||
           is_within(corpus, self->state_folder) || is_within(corpus, self->records_folder);
}

static bool check_folders(const campaign *self, GError **error) {
    g_autofree char *own = own_corpus();
    bool overlaps = is_within(self->kept_folder, own);
    for (char **corpus = self->plan->corpora; *corpus; corpus++)
        overlaps |= would_write_into(self, *corpus);
    if (overlaps)
        return refuse(error,
                      "--out %s would write into a corpus that is only to be read; choose another "
                      "folder",
                      self->plan->out);
    g_autofree char *totals = g_build_filename(self->plan->out, "totals.json", NULL);
    g_autofree char *plot = g_build_filename(self->plan->out, "finds.svg", NULL);
    return may_replace(totals, error) && may_replace(plot, error);
}

static bool open_folders(campaign *self, GError **error) {
    const campaign_plan *plan = self->plan;
    g_autofree char *state = g_build_filename(plan->out, "engine-state", NULL);
    g_autofree char *logs = g_build_filename(plan->out, "logs", NULL);
    self->kept_folder = g_build_filename(plan->out, "corpus", NULL);
    self->records_folder = g_build_filename(plan->out, "records", NULL);
    self->state_folder = g_canonicalize_filename(state, NULL);
    if (!check_folders(self, error))
        return false;
    self->space = workspace_open(plan->out, "fuzz", error);
    if (!self->space || !make_folders(self->kept_folder, error) || !make_folders(logs, error))
        return false;
    self->space->seed = plan->seed;
    g_autoptr(GPtrArray) paths = list_folder(self->kept_folder, error);
    for (guint i = 0; paths && i < paths->len; i++)
        g_hash_table_add(self->kept, g_strdup(base_name(paths->pdata[i])));
    return paths != NULL;
}

static bool prepare(campaign *self, GError **error) {
    const campaign_plan *plan = self->plan;
    if (!boards_load_all(self->files, plan->corpora, error) || !open_folders(self, error))
        return false;
    catch_interrupts();
    for (engine_kind kind = 0; kind < ENGINE_KINDS; kind++)
        if (plan->engines[kind] && !engine_is_usable(self, kind, error))
            return false;
    self->subjects = core_subjects(self->tested, error);
    if (!self->subjects)
        return false;
    self->probe = self->subjects->pdata[0];
    if (self->files->len == 0) {
        note("%s holds no boards, so this is a cold start.", plan->corpora[0]);
        /* AFL++ needs one. */
        boards_add(self->files, SINGLE(decode_board(NULL, 0)), "the empty input");
    }
    /* AFL++ runs this first in every process. */
    if (plan->engines[AFL])
        boards_add(self->files, SINGLE(decode_board((const uint8_t *)"##SI", 4)),
                   "AFL++'s start-up input");
    return true;
}

static void fuzz(campaign *self) {
    const campaign_plan *plan = self->plan;
    double before = now();
    if (!build_engines(self, &self->problem))
        return;
    self->started += now() - before;
    bool both = plan->engines[LIBFUZZER] && plan->engines[AFL];
    note("Replayed %u board%s. Fuzzing with %s for %s%g s (%d job%s, seed %" G_GUINT64_FORMAT ").",
         self->replayed, plural(self->replayed),
         both ? "libFuzzer and AFL++" : engine_titles[plan->engines[AFL] ? AFL : LIBFUZZER],
         plan->quiet_seconds > 0 ? "up to " : "", plan->seconds, plan->jobs,
         plural((guint64)plan->jobs), plan->seed);
    write_seeds(self);
    supervise(self);
}

static exit_status run(campaign *self) {
    self->started = now();
    collect_engine_output(self);
    replay_corpora(self, self->files);
    if (!campaign_is_over(self))
        replay_on_shipping_builds(self);
    if (!campaign_is_over(self))
        fuzz(self);

    /* The first Ctrl-C ends the search; what it found is still worth confirming and shrinking. */
    bool cut_short = interrupted();
    forget_interrupt();
    for (int i = 0; i < self->job_count && self->jobs[i].process; i++)
        examine_job(self, &self->jobs[i], ENGINE_PROCESS, WITHIN_LIMITS);
    collect_engine_output(self);
    if (!cut_short && !campaign_is_over(self))
        wrap_counters(self);
    if (!cut_short && !campaign_is_over(self))
        replay_on_shipping_builds(self);
    if (!cut_short && !self->problem && !interrupted()) {
        report_line_coverage(self);
        report_shared_state(self);
    }
    if (self->job_count > 0)
        report_finds(self);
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
    g_clear_pointer(&self->subjects, g_ptr_array_unref);
    workspace_free(self->space);
    for (engine_kind kind = 0; kind < ENGINE_KINDS; kind++)
        g_free(self->engines[kind]);
    for (process_role role = 0; role < JOB_PROCESSES; role++)
        g_free(self->searchers[role]);
    g_free(self->kept_folder);
    g_free(self->state_folder);
    g_free(self->records_folder);
}

exit_status campaign_run(const campaign_plan *plan, core *tested, GError **error) {
    double start = now();
    g_autoptr(GHashTable) kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) files = boards_new();
    g_autoptr(GPtrArray) passed = g_ptr_array_new();
    g_autoptr(GArray) finds = g_array_new(false, false, sizeof(find_count));
    campaign self = {plan, tested, .kept = kept, .files = files, .passed = passed, .finds = finds};
    exit_status status = prepare(&self, &self.problem) ? run(&self) : status_of(false, false);
    if (self.space) {
        self.space->seconds = now() - start;
        status = campaign_summarize(&self, status);
    } else {
        void_summary(plan->out, "fuzz", self.problem);
    }
    *error = self.problem;
    release(&self);
    return status;
}
