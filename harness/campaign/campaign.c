#include "campaign/state.h"

#include "decode.h"
#include "os/parts.h"
#include "report/summary.h"

static bool would_write_into(const campaign *self, const char *corpus) {
    g_autofree char *state = g_build_filename(self->plan->out, "engine-state", NULL);
    g_autofree char *held = g_build_filename(self->plan->out, "records", NULL);
    return is_within(self->kept_folder, corpus) || is_within(corpus, self->kept_folder) ||
           is_within(corpus, state) || is_within(corpus, held);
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
    return true;
}

static bool open_folders(campaign *self, GError **error) {
    const campaign_plan *plan = self->plan;
    self->kept_folder = g_build_filename(plan->out, "corpus", NULL);
    if (!check_folders(self, error))
        return false;
    self->space = workspace_open(plan->out, "fuzz", error);
    if (!self->space || !may_write(self->space->files, "totals.json", error) ||
        !may_write(self->space->files, "finds.svg", error) ||
        !make_folders(self->kept_folder, error))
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
    for (engine_kind kind = 0; kind < ENGINE_KINDS && !self->problem; kind++)
        if (plan->engines[kind])
            self->targets[kind] =
                core_program(self->tested, kind == AFL ? DRIVER_AFL : DRIVER_LIBFUZZER,
                             usual_build(self->tested), &self->problem);
    if (self->problem)
        return;
    self->started += now() - before;
    bool both = plan->engines[LIBFUZZER] && plan->engines[AFL];
    g_autofree char *runs = grouped(plan->runs);
    g_autofree char *length = plan->runs > 0 ? g_strconcat(runs, " inputs a job", NULL)
                                             : g_strdup_printf("%g s", plan->seconds);
    bool may_end_sooner = plan->quiet_seconds > 0 || (plan->runs > 0 && plan->seconds > 0);
    note("Replayed %u board%s. Fuzzing with %s for %s%s (%d job%s, seed %" G_GUINT64_FORMAT ").",
         self->replayed, plural(self->replayed),
         both ? "libFuzzer and AFL++" : engine_titles[plan->engines[AFL] ? AFL : LIBFUZZER],
         may_end_sooner ? "up to " : "", length, plan->jobs, plural((guint64)plan->jobs),
         plan->seed);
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
    FOR_EACH_JOB(each, self) examine_job(self, each, WITHIN_LIMITS);
    collect_engine_output(self);
    if (!cut_short && !campaign_is_over(self))
        replay_on_shipping_builds(self);
    if (!cut_short && !self->problem && !interrupted()) {
        report_line_coverage(self);
        report_shared_state(self);
    }
    if (self->job_count > 0) {
        report_novelties(self);
        report_limits(self);
    }
    bool found = self->space->findings->len > 0;
    return cut_short && !found ? EXIT_INTERRUPTED : status_of(found, !self->problem);
}

static void release(campaign *self) {
    FOR_EACH_JOB(each, self) {
        child_free(each->process);
        g_free(each->log);
        g_free(each->folder);
    }
    g_free(self->jobs);
    shared_memory_free(self->memory);
    g_clear_pointer(&self->subjects, g_ptr_array_unref);
    workspace_free(self->space);
    for (engine_kind kind = 0; kind < ENGINE_KINDS; kind++)
        g_free(self->targets[kind]);
    g_free(self->kept_folder);
    g_free(self->seeds);
    g_free(self->one_seed);
}

exit_status campaign_run(const campaign_plan *plan, core *tested, GError **error) {
    double start = now();
    g_autoptr(GHashTable) kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) files = boards_new();
    g_autoptr(GPtrArray) passed = g_ptr_array_new();
    g_autoptr(GArray) novelties = g_array_new(false, false, sizeof(novelty));
    campaign self = {plan,           tested,           .kept = kept,
                     .files = files, .passed = passed, .novelties = novelties};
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
