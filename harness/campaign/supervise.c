/* Runs the jobs, and decides from the shared memory alone what they have shown. */
#include "campaign/state.h"

static const double check_interval = 0.05, saving_interval = 5;

/* Even on a busy machine, a job must give the core a board within this time. */
static const double idle_limit_seconds = 120;

/* AFL++ gets this share of a campaign under both engines. It pays for a round trip between
 * processes at each input: see docs/benchmarks.md. */
static const double afl_share = 0.05;

/* An engine runs until the first of these that is not 0 is used up. */
typedef struct {
    double seconds, quiet_seconds;
    uint64_t inputs; /* It counts those of each job, with those of any engine before it. */
} engine_budget;

static void fail_job(campaign *self, const job *failed, const char *what) {
    refuse(first_problem(self), "%s %s; see %s/%s", engine_titles[self->engine], what,
           self->space->out, log_name(self->engine, failed->index));
}

/* An engine that leaves early has not tested what was asked, whatever its exit status. */
static const char *describe_ending(const campaign *self, const job *ended) {
    if (ended->memory->died)
        return "lost its target, with no sign that the core ended it";
    if (ended->process->end.status != 0)
        return formatted("ended with %s", describe_status(ended->process->end.status));
    return ended->memory->pid == 0 ? "executed no input"
                                   : formatted("stopped after only %.0f s", self->fuzz_seconds);
}

/* A stuck call is left to run on to its full limit, so it is that call which is judged. The memory
 * that the other builds hold does not count against it. */
static outcome_kind check_limits(job *running) {
    const job_memory *memory = running->memory;
    if (!memory->status.in_call)
        return PASSED;
    running->clock.memory_bytes = core_watchdog(&running->watched, true).memory_bytes;
    for (solver_id id = 0; id < SOLVERS; id++)
        running->clock.memory_bytes +=
            id == memory->solver ? 0 : (size_t)memory->logs[id].memory_kb << 10;
    return watchdog_check(&running->clock, usage_of_process(memory->pid));
}

static void check_job(campaign *self, job *running) {
    LOCAL_ARENA;
    const job_memory *memory = running->memory;
    outcome_kind verdict = check_limits(running);
    if (verdict != PASSED || !running->process->running || memory->died) {
        engine_stop(self, running);
        const char *cause = describe_ending(self, running);
        if (!examine_job(self, running, verdict))
            fail_job(self, running, cause);
        if (!campaign_is_over(self))
            engine_start(self, running);
    } else if (memory->status.in_call || memory->at_limit ||
               memory->inputs != running->last_inputs) {
        running->last_inputs = memory->inputs;
        running->last_progress = now();
    } else if (now() - running->last_progress > idle_limit_seconds) {
        fail_job(self, running, "gave the core no board for two minutes");
    }
}

static void show_status(const campaign *self, double seconds_left) {
    LOCAL_ARENA;
    uint64_t inputs = SUM_OVER_JOBS(self, inputs);
    show_progress("%s%s board%s (%s against the reference)%s, %s/s, nothing new for %.0fs",
                  self->plan->seconds > 0 ? formatted("%.0fs left, ", MAX(seconds_left, 0)) : "",
                  grouped(inputs), plural(inputs), grouped(SUM_OVER_JOBS(self, reference_inputs)),
                  nearest_limit(self), grouped((guint64)((double)inputs / self->fuzz_seconds)),
                  seconds_since_new_find(self));
}

/* This says what holds for every job. */
typedef struct {
    bool are_fuzzing, are_done, have_tried_limits;
} job_states;

/* A core that has failed may never let an engine get under way, or reach its limit between two
 * inputs. Even then, each call that has started gets its verdict. */
static job_states look_at_jobs(const campaign *self) {
    bool has_failed = self->space->findings->len > 0;
    job_states all = {true, true, true};
    FOR_EACH (const job, each, self->jobs) {
        const job_memory *memory = each->memory;
        bool has_run_enough = memory->input_limit > 0 && memory->inputs >= memory->input_limit;
        all.are_fuzzing &= has_failed || job_is_fuzzing(memory);
        all.are_done &=
            memory->at_limit || (has_failed && has_run_enough && !memory->status.in_call);
        all.have_tried_limits &=
            self->plan->quiet_seconds > 0 && !has_untried_limit(&memory->search.goals);
    }
    return all;
}

/* Returns the seconds from when the jobs were under way. `later` is the next engine's time. */
static double watch_jobs(campaign *self, engine_budget budget, double later) {
    child **engines = NEW(child *, self->jobs->len);
    double start = 0;
    double saved = now();
    double elapsed = 0;
    for (job_states all = {0}; !all.are_done && !campaign_is_over(self);) {
        FOR_EACH (const job, each, self->jobs)
            engines[each->index] = each->process;
        children_await(engines, self->jobs->len, -1, check_interval);
        self->fuzz_seconds = now() - self->fuzz_start;
        count_new_finds(self);
        all = look_at_jobs(self);
        if (start == 0 && all.are_fuzzing)
            start = now();
        elapsed = start > 0 ? now() - start : 0;
        bool is_quiet = budget.quiet_seconds > 0 && all.have_tried_limits &&
                        MIN(elapsed, seconds_since_new_find(self)) >= budget.quiet_seconds;
        FOR_EACH (job, each, self->jobs) {
            if (!campaign_is_over(self))
                check_job(self, each);
            if (is_quiet || (budget.seconds > 0 && elapsed >= budget.seconds))
                each->memory->input_limit = 1;
        }
        if (now() - saved > saving_interval) {
            save_records(self);
            saved = now();
        }
        show_status(self, budget.seconds + later - elapsed);
    }
    return elapsed;
}

static double run_engine(campaign *self, engine_kind kind, engine_budget budget, double later) {
    uint64_t inputs_before = SUM_OVER_JOBS(self, inputs);
    self->engine = kind;
    FOR_EACH (job, each, self->jobs) {
        each->memory->input_limit = budget.inputs;
        if (!campaign_is_over(self))
            engine_start(self, each);
    }
    double seconds = watch_jobs(self, budget, later);
    FOR_EACH (job, each, self->jobs)
        engine_stop(self, each);
    self->inputs_of[kind] = SUM_OVER_JOBS(self, inputs) - inputs_before;
    return seconds;
}

void supervise(campaign *self) {
    const run_plan *plan = self->plan;
    self->fuzz_start = now();
    self->memory =
        self->problem ? NULL
                      : shared_memory_new(campaign_memory_size((size_t)plan->jobs), &self->problem);
    if (!self->memory)
        return;
    for (int index = 0; index < plan->jobs; index++) {
        job *next =
            COPY(&(job){index, .memory = &((campaign_memory *)self->memory->bytes)->jobs[index]});
        g_ptr_array_add(self->jobs, next);
    }

    double later = uses_engine(self, LIBFUZZER) && uses_engine(self, AFL) ? afl_share : 0;
    engine_budget first = {plan->seconds * (1 - later), plan->quiet_seconds,
                           plan->runs - (uint64_t)((double)plan->runs * later)};
    double seconds = run_engine(self, uses_engine(self, LIBFUZZER) ? LIBFUZZER : AFL, first,
                                plan->seconds * later);
    /* AFL++ gets its share of a run that has ended early too. */
    bool ended_by_count = plan->runs > 0 && first_job(self)->input_limit == first.inputs;
    engine_budget second = {ended_by_count ? plan->seconds * later : seconds * later / (1 - later),
                            0, plan->runs};
    if (later > 0 && !campaign_is_over(self))
        run_engine(self, AFL, second, 0);
    save_records(self);
    clear_progress();
}
