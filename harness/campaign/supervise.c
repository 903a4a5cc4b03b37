/* Runs the jobs, and decides from the shared memory alone what they have shown. */
#include "campaign/state.h"

/* The last is how long a job may give the core nothing, on a busy machine. */
static const double check_interval = 0.05, saving_interval = 5, idle_limit_seconds = 120;

/* Of a campaign under both engines. AFL++ pays for a round trip between processes at each input:
 * see docs/benchmarks.md. */
static const double afl_share = 0.05;

/* What one engine is to do. It ends at the first of these that is not 0. */
typedef struct {
    double seconds, quiet_seconds;
    uint64_t inputs; /* of each job, with those of any engine before it */
} stint;

static bool make_jobs(campaign *self) {
    size_t count = (size_t)self->plan->jobs;
    self->memory = shared_memory_new(campaign_memory_size(count), &self->problem);
    if (!self->memory)
        return false;
    campaign_memory *shared = self->memory->bytes;
    self->jobs = g_new0(job, count);
    self->job_count = self->plan->jobs;
    for (size_t i = 0; i < count; i++)
        self->jobs[i] = (job){self, .memory = &shared->jobs[i]};
    return count > 0;
}

static void fail_job(campaign *self, const job *failed, const char *what) {
    if (!self->problem)
        refuse(&self->problem, "%s %s; see %s/%s", engine_titles[self->engine], what,
               self->space->out, failed->log);
}

/* An engine that leaves early has not tested what was asked, whatever its exit status. */
static char *describe_ending(const campaign *self, const job *ended) {
    g_autofree char *status = describe_status(ended->process->end.status);
    if (ended->memory->died)
        return g_strdup("lost its target, with no sign that the core ended it");
    if (ended->process->end.status != 0)
        return g_strconcat("ended with ", status, NULL);
    if (ended->memory->pid == 0)
        return g_strdup("executed no input");
    return g_strdup_printf("stopped after only %.0f s", self->fuzz_seconds);
}

/* A stuck call is left to run on to its full limit, so it is that call which is judged. */
static exceeded_limit check_limits(job *running) {
    const job_memory *memory = running->memory;
    if (!memory->status.in_call)
        return WITHIN_LIMITS;
    running->clock.memory_bytes = watchdog_memory(true, memory->status.limits.memory_mb);
    for (solver_id id = 0; id < SOLVERS; id++)
        running->clock.memory_bytes +=
            id == memory->solver ? 0 : (size_t)memory->logs[id].memory_kb << 10;
    return watchdog_check(&running->clock, usage_of_process(memory->pid));
}

static void check_progress(campaign *self, job *running) {
    const job_memory *memory = running->memory;
    if (memory->status.in_call || memory->at_limit || memory->inputs != running->last_inputs) {
        running->last_inputs = memory->inputs;
        running->last_progress = now();
    } else if (now() - running->last_progress > idle_limit_seconds) {
        fail_job(self, running, "gave the core no board for two minutes");
    }
}

static void check_job(campaign *self, job *running) {
    exceeded_limit exceeded = check_limits(running);
    if (!exceeded && running->process->running && !running->memory->died) {
        check_progress(self, running);
        return;
    }
    engine_stop(self, running);
    g_autofree char *cause = describe_ending(self, running);
    if (!examine_job(self, running, exceeded))
        fail_job(self, running, cause);
    if (!campaign_is_over(self))
        engine_start(self, running, &self->problem);
}

static void show_status(const campaign *self, double seconds_left) {
    uint64_t inputs = SUM_OVER_JOBS(self, inputs);
    g_autofree char *left = self->plan->seconds > 0
                                ? g_strdup_printf("%.0fs left, ", MAX(seconds_left, 0))
                                : g_strdup("");
    g_autofree char *count = grouped(inputs);
    g_autofree char *met = grouped(SUM_OVER_JOBS(self, reference_inputs));
    g_autofree char *rate = grouped((guint64)((double)inputs / self->fuzz_seconds));
    g_autofree char *limit = nearest_limit(self);
    show_progress("%s%s board%s (%s met the reference)%s, %s/s, nothing new for %.0fs", left, count,
                  plural(inputs), met, limit, rate, seconds_since_novelty(self));
}

/* A core that has failed may never let an engine get that far. */
static bool all_are_under_way(const campaign *self) {
    bool all = true;
    FOR_EACH_JOB(each, self) all &= job_is_under_way(each->memory);
    return all || self->space->findings->len > 0;
}

/* Each call that has started gets its verdict. */
static bool all_are_done(const campaign *self) {
    bool all = true;
    FOR_EACH_JOB(each, self) {
        const job_memory *memory = each->memory;
        bool has_run_enough = memory->input_limit > 0 && memory->inputs >= memory->input_limit;
        all &= memory->at_limit ||
               (self->space->findings->len > 0 && has_run_enough && !memory->status.in_call);
    }
    return all;
}

static bool is_quiet(const campaign *self, double elapsed, double quiet_seconds) {
    bool quiet = quiet_seconds > 0 && MIN(elapsed, seconds_since_novelty(self)) >= quiet_seconds;
    FOR_EACH_JOB(each, self) quiet = quiet && !has_untried_limit(&each->memory->search.goals);
    return quiet;
}

/* Returns the seconds from when the jobs were under way. `later` is the next engine's time. */
static double watch_jobs(campaign *self, stint asked, double later) {
    g_autofree child **engines = g_new(child *, (size_t)self->job_count);
    double clock_start = 0;
    double saved = now();
    double elapsed = 0;
    for (bool is_done = false; !is_done && !campaign_is_over(self);) {
        FOR_EACH_JOB(each, self) engines[each - self->jobs] = each->process;
        children_await(engines, (size_t)self->job_count, -1, check_interval);
        self->fuzz_seconds = now() - self->fuzz_start;
        count_novelties(self);
        is_done = all_are_done(self);
        FOR_EACH_JOB(each, self) {
            if (!campaign_is_over(self))
                check_job(self, each);
        }
        if (clock_start == 0 && all_are_under_way(self))
            clock_start = now();
        elapsed = clock_start > 0 ? now() - clock_start : 0;
        if ((asked.seconds > 0 && elapsed >= asked.seconds) ||
            is_quiet(self, elapsed, asked.quiet_seconds))
            FOR_EACH_JOB(each, self) each->memory->input_limit = 1;
        if (now() - saved > saving_interval) {
            save_records(self);
            saved = now();
        }
        if (progress_is_due())
            show_status(self, asked.seconds + later - elapsed);
    }
    return elapsed;
}

static double run_engine(campaign *self, engine_kind kind, stint asked, double later) {
    uint64_t inputs_before = SUM_OVER_JOBS(self, inputs);
    self->engine = kind;
    FOR_EACH_JOB(each, self) {
        each->memory->input_limit = asked.inputs;
        if (!campaign_is_over(self))
            engine_start(self, each, &self->problem);
    }
    double seconds = watch_jobs(self, asked, later);
    FOR_EACH_JOB(each, self) engine_stop(self, each);
    self->inputs_of[kind] = SUM_OVER_JOBS(self, inputs) - inputs_before;
    return seconds;
}

void supervise(campaign *self) {
    const campaign_plan *plan = self->plan;
    self->fuzz_start = now();
    if (self->problem || !make_jobs(self))
        return;
    bool has_both = plan->engines[LIBFUZZER] && plan->engines[AFL];
    double later = has_both ? afl_share : 0;
    stint first = {plan->seconds * (1 - later), plan->quiet_seconds,
                   plan->runs - (uint64_t)((double)plan->runs * later)};
    double seconds =
        run_engine(self, plan->engines[LIBFUZZER] ? LIBFUZZER : AFL, first, plan->seconds * later);
    /* AFL++ gets its share of a run that has ended early too. */
    bool ended_by_count = plan->runs > 0 && self->jobs->memory->input_limit == first.inputs;
    stint second = {ended_by_count ? plan->seconds * later : seconds * later / (1 - later), 0,
                    plan->runs};
    if (has_both && !campaign_is_over(self))
        run_engine(self, AFL, second, 0);
    save_records(self);
    clear_progress();
}
