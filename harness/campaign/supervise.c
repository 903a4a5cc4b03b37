/* Runs the engines, and decides from the tally alone what they have shown. */
#include "campaign/state.h"

#include "target/guard.h"

enum { HANG_SECONDS = 2, ENGINE_MEMORY_MB = 512 };

/* The last is how long an engine may give the core nothing, on a busy machine. */
static const double check_interval = 0.2, saving_interval = 5, patience_seconds = 120;

static bool start_jobs(campaign *self) {
    const campaign_plan *plan = self->plan;
    size_t size = sizeof(tally) + (size_t)plan->jobs * sizeof(job_tally);
    if (self->problem || !(self->memory = shared_memory_new(size, &self->problem)))
        return false;
    tally *shared = self->memory->bytes;
    for (guint i = 0; i < self->space->findings->len; i++) {
        const finding *known = self->space->findings->pdata[i];
        shared->known_differences |= known->seen.compared ? 1U << known->seen.signature.how : 0;
    }
    self->jobs = g_new0(job, (size_t)plan->jobs);
    self->job_count = 0;
    rng random = {plan->seed};
    for (int turn = 0; self->job_count < plan->jobs; turn++) {
        engine_kind kind = (engine_kind)(turn % ENGINE_KINDS);
        if (!plan->engines[kind])
            continue;
        job *next = &self->jobs[self->job_count];
        *next = (job){kind, .tally = &shared->jobs[self->job_count++]};
        next->name = g_strdup_printf("%s-%d", engine_names[kind], self->job_count);
        next->tally->explorer.random.state = rng_next(&random);
        next->watch = (watchdog){HANG_SECONDS,
                                 (size_t)(CORE_MEMORY_MB + ENGINE_MEMORY_MB) * MEBIBYTE,
                                 0,
                                 &next->tally->boards,
                                 &next->tally->checking_leaks,
                                 kind == AFL};
        if (!engine_start(self, next, &self->problem))
            return false;
    }
    return true;
}

static void fail_job(campaign *self, const job *failed, const char *what) {
    if (!self->problem)
        refuse(&self->problem, "%s %s; see %s/logs/%s.log", engine_titles[failed->kind], what,
               self->plan->out, failed->name);
}

/* An engine that leaves early has not tested what was asked, whatever its exit status. */
static void explain_ending(campaign *self, const job *ended, double elapsed) {
    const ending *end = &ended->process->end;
    g_autofree char *status = describe_status(end->status);
    g_autofree char *what = end->status != 0
                                ? g_strconcat("ended with ", status, NULL)
                                : g_strdup_printf("stopped after only %.0f s", elapsed);
    fail_job(self, ended,
             end->status == 0 && !ended->tally->executions ? "executed no input" : what);
}

static breach check_limits(campaign *self, job *running) {
    const job_tally *counts = running->tally;
    if (counts->boards != running->boards_seen) {
        running->boards_seen = counts->boards;
        running->last_progress = now();
        running->watch.last_check = 0;
        return WITHIN_LIMITS;
    }
    if (counts->in_call)
        return watchdog_check(&running->watch, running->process);
    if (now() - running->last_progress > patience_seconds)
        fail_job(self, running, "gave the core no board for two minutes");
    return WITHIN_LIMITS;
}

static void check_job(campaign *self, job *running, bool closely, double elapsed) {
    const job_tally *counts = running->tally;
    breach broke = closely ? check_limits(self, running) : WITHIN_LIMITS;
    bool ended = !running->process->running;
    if (!ended && !broke && !counts->died && !counts->disagreed)
        return;
    child_kill(running->process);
    engine_save_log(self, running);
    campaign_keep_records(self);
    if (!campaign_examine_job(self, running, broke))
        explain_ending(self, running, elapsed);
    if (!campaign_is_over(self))
        engine_start(self, running, &self->problem);
}

static void show_status(const campaign *self, double left, double elapsed) {
    uint64_t boards = 0;
    for (int i = 0; i < self->job_count; i++)
        boards += self->jobs[i].tally->boards;
    g_autofree char *count = grouped(boards);
    g_autofree char *rate = grouped((guint64)((double)boards / elapsed));
    g_autofree char *best = headline_records(&self->space->best);
    show_progress("%.0fs left, %s boards, %s/s | %s", MAX(left, 0), count, rate, best);
}

/* The clock starts when every engine is past its seeds, and no board is left half done. */
static bool all_are(const campaign *self, bool (*so)(const job *)) {
    for (int i = 0; i < self->job_count; i++)
        if (!so(&self->jobs[i]))
            return false;
    return true;
}

static bool has_mutated(const job *running) {
    return running->tally->mutated > 0;
}

static bool is_moving(const job *running) {
    return !running->tally->in_call || running->tally->boards != running->boards_seen;
}

static void stop_jobs(campaign *self) {
    for (job *next = self->jobs; next < self->jobs + self->job_count && next->process; next++) {
        child_kill(next->process);
        engine_save_log(self, next);
    }
    campaign_keep_records(self);
    if (self->job_count > 0)
        campaign_save_peaks(self);
    clear_progress();
}

void campaign_supervise(campaign *self) {
    double start = now();
    double deadline = G_MAXDOUBLE;
    double checked = start;
    double saved = start;
    for (bool going = start_jobs(self); going && !campaign_is_over(self);) {
        child **engines = g_new(child *, (size_t)self->job_count);
        for (int i = 0; i < self->job_count; i++)
            engines[i] = self->jobs[i].process;
        children_await(engines, (size_t)self->job_count, -1, check_interval / 4);
        g_free(engines);
        going = now() < deadline || !all_are(self, is_moving);
        bool closely = now() - checked > check_interval;
        for (int i = 0; i < self->job_count && !campaign_is_over(self); i++)
            check_job(self, &self->jobs[i], closely, now() - start);
        if (deadline == G_MAXDOUBLE &&
            (all_are(self, has_mutated) || self->space->findings->len > 0))
            deadline = now() + self->plan->seconds;
        if (!closely)
            continue;
        checked = now();
        campaign_keep_records(self);
        if (now() - saved > saving_interval) {
            campaign_save_peaks(self);
            saved = now();
        }
        if (progress_is_due())
            show_status(self, MIN(deadline - now(), self->plan->seconds), now() - start);
    }
    stop_jobs(self);
}
