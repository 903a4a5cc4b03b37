#include "campaign/campaign.h"

#include "report/summary.h"
#include "system/status.h"

#include <math.h>

/* Engines end by their own clocks, so that a hang in the last second is still caught. This is how
 * long past that one may take, loading a large corpus on a busy machine. */
static const double patience_seconds = 120;

uint64_t campaign_executions(const campaign *self, engine_kind kind) {
    uint64_t executions = 0;
    for (int i = 0; i < self->job_count; i++)
        if (self->jobs[i].kind == kind)
            executions += self->jobs[i].shared->executions;
    return executions;
}

static void start_jobs(campaign *self) {
    const campaign_plan *plan = &self->plan;
    engine_settings settings = {self->working_corpus.s, self->state.s, self->logs.s, plan->seconds,
                                plan->seed};
    for (int turn = 0; self->job_count < plan->jobs; turn++) {
        engine_kind kind = (engine_kind)(turn % ENGINE_KINDS);
        if (plan->engines[kind]) {
            int number = self->job_count + 1;
            command run =
                engine_command(kind, number, &settings, self->targets[kind].s, self->afl_mutator.s);
            self->jobs[self->job_count++] = engine_launch(kind, number, &settings, run);
        }
    }
}

/* An engine drops a board that beats a record within the same step of its measure. This saves
 * it, and before it is shown, so that not even SIGKILL loses a record that was reported. */
static void keep_records(campaign *self) {
    for (int i = 0; i < self->job_count; i++) {
        const records *theirs = &self->jobs[i].shared->best;
        for (int slot = 0; slot < RECORD_COUNT; slot++) {
            /* The target may be writing as this reads, so the copy is checked and measured. */
            shark_board board = theirs->boards[slot];
            if (theirs->values[slot] > self->best.values[slot] && shark_board_is_valid(&board) &&
                records_try(&self->best, &board))
                campaign_keep(self, &board);
        }
    }
}

static void show_status(const campaign *self, double elapsed, size_t seeds) {
    double executions = 0;
    size_t corpus = seeds;
    for (engine_kind kind = 0; kind < ENGINE_KINDS; kind++) {
        executions += (double)campaign_executions(self, kind);
        corpus += engine_count_discoveries(kind, self->state.s);
    }
    show_progress(text_of("%.0fs left, %s execs, %s/s, corpus %zu | %s",
                          fmax(0, self->plan.seconds - elapsed), rounded(executions).s,
                          rounded(executions / elapsed).s, corpus, headline_records(&self->best).s)
                      .s);
}

static bool should_go_on(campaign *self) {
    bool any_running = false;
    for (int i = 0; i < self->job_count; i++) {
        engine_job *job = &self->jobs[i];
        if (!child_has_ended(&job->process))
            any_running = true;
        else if (job->process.status != 0 || job->shared->executions == 0)
            return false;
    }
    /* AFL++ runs on after a hang. libFuzzer exits by itself, once it has finished its report. */
    return any_running && !interrupted() && engine_count_artifacts(AFL, self->state.s) == 0;
}

static bool all_have_started(const campaign *self) {
    for (int i = 0; i < self->job_count; i++)
        if (self->jobs[i].shared->executions == 0)
            return false;
    return true;
}

static void note_failure(campaign *self, const engine_job *job, const char *what) {
    if (!self->error.s[0])
        self->error = text_of("%s %s; see %s/%s.log", engine_titles[job->kind], what, self->logs.s,
                              job->name);
}

/* An engine that leaves early has not tested what was asked, whatever its exit status. */
static void check_endings(campaign *self, double elapsed) {
    for (int i = 0; i < self->job_count; i++) {
        const engine_job *job = &self->jobs[i];
        if (job->process.id || job->stopped)
            continue;
        if (job->process.status != 0)
            note_failure(self, job,
                         text_of("ended with %s", describe_status(job->process.status).s).s);
        else if (job->shared->executions == 0)
            note_failure(self, job, "executed no input");
        else if (elapsed < self->plan.seconds - 1)
            note_failure(self, job, text_of("stopped after only %.0f s", elapsed).s);
    }
}

void campaign_supervise(campaign *self) {
    size_t seeds = self->corpus_size;
    double start = now();
    start_jobs(self);
    for (bool going = true; going;) {
        await_event(NULL, 0, 0.1);
        double elapsed = now() - start;
        going = should_go_on(self);
        check_endings(self, elapsed);
        for (int i = 0; i < self->job_count && elapsed > self->plan.seconds + patience_seconds; i++)
            if (self->jobs[i].process.id)
                note_failure(self, &self->jobs[i], "did not stop when the time was up");
        going = going && !self->error.s[0];
        /* Until then an engine may be listing the working corpus. */
        if (all_have_started(self))
            keep_records(self);
        if (going && progress_is_due())
            show_status(self, elapsed, seeds);
    }
    for (int i = 0; i < self->job_count; i++)
        engine_stop(&self->jobs[i]);
    keep_records(self);
    clear_progress();
}
