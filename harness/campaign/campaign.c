#include "campaign/state.h"

static bool would_write_into_a_corpus(const campaign *self) {
    bool overlaps = is_within(self->corpus_folder, own_corpus());
    for (char **corpus = self->plan->corpora; *corpus; corpus++)
        overlaps |= is_within(self->corpus_folder, *corpus) ||
                    is_within(*corpus, self->corpus_folder) ||
                    is_within(*corpus, join_path(self->plan->out, "engine-state")) ||
                    is_within(*corpus, join_path(self->plan->out, "records"));
    return overlaps;
}

static bool open_folders(campaign *self, GError **error) {
    if (would_write_into_a_corpus(self))
        return refuse(
            error,
            "--out %s would write into a corpus that is only to be read; choose another folder",
            self->plan->out);
    self->space = workspace_open(self->plan, error);
    if (!self->space || !may_write(self->space->files, "totals.json", error) ||
        !may_write(self->space->files, "finds.svg", error) ||
        !make_folders(self->corpus_folder, error))
        return false;
    FOR_EACH (const char, path, list_folder(self->corpus_folder, error))
        g_hash_table_add(self->kept, (char *)base_name(path));
    return !*error;
}

static bool prepare(campaign *self, GError **error) {
    if (!boards_load_all(self->files, self->plan->corpora, error) || !open_folders(self, error))
        return false;
    catch_interrupts();
    for (engine_kind kind = 0; kind < ENGINES; kind++)
        if (uses_engine(self, kind) && !engine_is_usable(self, kind, error))
            return false;
    self->subjects = core_subjects(self->tested, error);
    if (!self->subjects)
        return false;
    self->probe = self->subjects->pdata[0];

    if (self->files->len == 0) {
        note("%s holds no boards, so this is a cold start.", self->plan->corpora[0]);
        /* AFL++ needs one seed. */
        boards_add(self->files, SINGLE(decode_board(NULL, 0)), "the empty input");
    }
    /* AFL++ runs this first in every process. */
    if (uses_engine(self, AFL))
        boards_add(self->files, SINGLE(decode_board((const uint8_t *)"##SI", 4)),
                   "AFL++'s start-up input");
    return true;
}

static void fuzz(campaign *self) {
    const run_plan *plan = self->plan;
    double before = now();
    GStrv titles = NULL;
    for (engine_kind kind = 0; kind < ENGINES; kind++) {
        if (!uses_engine(self, kind))
            continue;
        append_word(&titles, engine_titles[kind]);
        self->targets[kind] =
            core_program(self->tested, kind == AFL ? DRIVER_AFL : DRIVER_LIBFUZZER,
                         usual_build(self->tested), &self->problem);
        if (self->problem)
            return;
    }
    self->started += now() - before;

    bool may_end_sooner = plan->quiet_seconds > 0 || (plan->runs > 0 && plan->seconds > 0);
    note("Replayed %u board%s. Fuzzing with %s for %s%s (%d job%s, seed %" G_GUINT64_FORMAT ").",
         self->replayed, plural(self->replayed), joined(titles, " and "),
         may_end_sooner ? "up to " : "",
         plan->runs > 0 ? formatted("%s inputs a job", grouped(plan->runs))
                        : formatted("%g s", plan->seconds),
         plan->jobs, plural((guint64)plan->jobs), plan->seed);
    write_seeds(self);
    supervise(self);
}

static exit_status run(campaign *self) {
    self->started = now();
    collect_engine_output(self);
    replay_corpora(self);
    if (!campaign_is_over(self))
        replay_on_shipping_builds(self);
    if (!campaign_is_over(self))
        fuzz(self);

    /* The first Ctrl-C ends the search; what it found is still worth confirming and shrinking. */
    bool cut_short = interrupted();
    forget_interrupt();
    FOR_EACH (job, each, self->jobs) {
        examine_job(self, each, PASSED);
        child_free(each->process);
    }
    collect_engine_output(self);
    if (!cut_short && !campaign_is_over(self))
        replay_on_shipping_builds(self);
    if (!cut_short && !self->problem && !interrupted()) {
        report_line_coverage(self);
        report_shared_state(self);
    }
    if (self->jobs->len > 0) {
        report_new_finds(self);
        report_limits(self);
    }
    bool found = self->space->findings->len > 0;
    return cut_short && !found ? EXIT_INTERRUPTED : status_of(found, !self->problem);
}

exit_status campaign_run(const run_plan *plan, GError **error) {
    campaign self = {plan, plan->tested, .corpus_folder = join_path(plan->out, "corpus")};
    self.kept = new_table();
    self.fixed = new_table();
    self.shown_past_limit = new_table();
    self.files = boards_new();
    self.passed = new_list();
    self.jobs = new_list();
    self.new_finds = new_array(sizeof(plot_point));
    exit_status status = prepare(&self, &self.problem) ? run(&self) : status_of(false, false);
    if (self.space)
        status = campaign_summarize(&self, status);
    *error = self.problem;
    return status;
}
