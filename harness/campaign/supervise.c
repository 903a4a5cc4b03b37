/* Runs the jobs, and decides from the shared memory alone what they have shown. */
#include "campaign/state.h"

#include "report/summary.h"

/* The last is how long a job may give the core nothing, on a busy machine. */
static const double check_interval = 0.2, saving_interval = 5, idle_limit_seconds = 120;

static bool start_jobs(campaign *self) {
    const campaign_plan *plan = self->plan;
    if (!self->problem)
        self->memory = shared_memory_new(campaign_memory_size((size_t)plan->jobs), &self->problem);
    if (!self->memory)
        return false;
    campaign_memory *shared = self->memory->bytes;
    for (guint i = 0; i < self->space->findings->len; i++) {
        const finding *known = self->space->findings->pdata[i];
        if (known->failure.compared)
            shared->known_differences |= 1U << known->failure.signature.how;
    }
    self->jobs = g_new0(job, (size_t)plan->jobs);
    for (int turn = 0; self->job_count < plan->jobs; turn++) {
        engine_kind kind = (engine_kind)(turn % ENGINE_KINDS);
        if (!plan->engines[kind])
            continue;
        job *next = &self->jobs[self->job_count];
        *next = (job){kind, .memory = &shared->jobs[self->job_count]};
        self->job_count++;
        next->name = g_strdup_printf("%s-%d", engine_names[kind], self->job_count);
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
static char *describe_ending(const campaign *self, const job *ended) {
    const process_log *logs = ended->memory->processes;
    for (process_role role = SANITIZED_SEARCHER; role < JOB_PROCESSES; role++) {
        g_autofree char *status = describe_status(logs[role].wait_status);
        if (logs[role].died)
            return g_strdup_printf("lost its search on the %s build, which ended with %s",
                                   builds[build_of_role(self, role)].name, status);
    }
    g_autofree char *status = describe_status(ended->process->end.status);
    if (ended->process->end.status != 0)
        return g_strconcat("ended with ", status, NULL);
    if (logs[ENGINE_PROCESS].boards == 0)
        return g_strdup("executed no input");
    return g_strdup_printf("stopped after only %.0f s", self->fuzz_seconds);
}

static uint64_t boards_of(const job *running) {
    uint64_t boards = 0;
    for (process_role role = 0; role < JOB_PROCESSES; role++)
        boards += running->memory->processes[role].boards;
    return boards;
}

static exceeded_limit check_process(job *running, process_role role) {
    const process_log *log = &running->memory->processes[role];
    if (log->pid == 0)
        return WITHIN_LIMITS;
    usage used = usage_of_process(log->pid);
    running->cpu_seconds[role] = MAX(running->cpu_seconds[role], used.cpu_seconds);
    if (!log->status.in_call)
        return WITHIN_LIMITS;
    return watchdog_check(&running->clocks[role], used);
}

static bool has_stopped(const job *running) {
    for (process_role role = 0; role < JOB_PROCESSES; role++)
        if (running->memory->processes[role].died)
            return true;
    return !running->process->running;
}

static void check_progress(campaign *self, job *running) {
    bool in_call = false;
    for (process_role role = 0; role < JOB_PROCESSES; role++)
        in_call |= running->memory->processes[role].status.in_call;
    if (in_call || boards_of(running) != running->last_boards) {
        running->last_boards = boards_of(running);
        running->last_progress = now();
    } else if (now() - running->last_progress > idle_limit_seconds) {
        fail_job(self, running, "gave the core no board for two minutes");
    }
}

static void check_job(campaign *self, job *running, bool check_limits) {
    exceeded_limit exceeded = WITHIN_LIMITS;
    process_role over_limit = ENGINE_PROCESS;
    for (process_role role = 0; role < JOB_PROCESSES && check_limits && !exceeded; role++) {
        exceeded = check_process(running, role);
        over_limit = role;
    }
    if (!exceeded && !has_stopped(running)) {
        check_progress(self, running);
        return;
    }
    child_kill(running->process);
    engine_save_log(self, running);
    keep_game_records(self);
    g_autofree char *cause = describe_ending(self, running);
    if (!examine_job(self, running, over_limit, exceeded))
        fail_job(self, running, cause);
    if (!campaign_is_over(self))
        engine_start(self, running, &self->problem);
}

static void show_status(const campaign *self, double left) {
    uint64_t boards = 0;
    for (int i = 0; i < self->job_count; i++)
        boards += boards_of(&self->jobs[i]);
    g_autofree char *count = grouped(boards);
    g_autofree char *rate = grouped((guint64)((double)boards / self->fuzz_seconds));
    g_autofree char *best = headline_records(self->space->best);
    show_progress("%.0fs left, %s boards, %s/s, last find %.0fs ago | %s", MAX(left, 0), count,
                  rate, seconds_since_find(self), best);
}

/* Each engine is past its seeds, and each of its searchers has had a turn. */
static bool all_are_under_way(const campaign *self) {
    for (const job *next = self->jobs; next < self->jobs + self->job_count; next++) {
        if (next->memory->mutated == 0)
            return false;
        for (process_role role = 0; role < JOB_PROCESSES; role++)
            if (self->searchers[role] && next->memory->processes[role].due == 0)
                return false;
    }
    return true;
}

static bool any_call_is_unfinished(const campaign *self) {
    for (const job *next = self->jobs; next < self->jobs + self->job_count; next++)
        for (process_role role = 0; role < JOB_PROCESSES; role++)
            if (next->memory->processes[role].status.in_call)
                return true;
    return false;
}

static void await_engines(const campaign *self) {
    g_autofree child **engines = g_new(child *, (size_t)self->job_count);
    for (int i = 0; i < self->job_count; i++)
        engines[i] = self->jobs[i].process;
    children_await(engines, (size_t)self->job_count, -1, check_interval / 4);
}

static void stop_jobs(campaign *self) {
    for (job *next = self->jobs; next < self->jobs + self->job_count && next->process; next++) {
        child_kill(next->process);
        engine_save_log(self, next);
    }
    keep_game_records(self);
    if (self->job_count > 0)
        save_number_records(self);
    clear_progress();
}

/* `clock_start` is 0 until the jobs are under way. */
static bool time_is_up(const campaign *self, double clock_start) {
    const campaign_plan *plan = self->plan;
    double elapsed = clock_start > 0 ? now() - clock_start : 0;
    bool quiet =
        plan->quiet_seconds > 0 && MIN(elapsed, seconds_since_find(self)) >= plan->quiet_seconds;
    return elapsed >= plan->seconds || quiet;
}

/* When the time is up no call may start, and each that has started gets its verdict. */
void supervise(campaign *self) {
    self->fuzz_start = now();
    double clock_start = 0;
    double checked = now();
    double saved = now();
    bool running = start_jobs(self);
    while (running && !campaign_is_over(self)) {
        campaign_memory *shared = self->memory->bytes;
        await_engines(self);
        running = !shared->stopping || any_call_is_unfinished(self);
        bool check_limits = now() - checked > check_interval;
        if (!shared->stopping) {
            self->fuzz_seconds = now() - self->fuzz_start;
            count_finds(self);
            shared->stopping = time_is_up(self, clock_start);
        }
        for (int i = 0; i < self->job_count && !campaign_is_over(self); i++)
            check_job(self, &self->jobs[i], check_limits);
        if (clock_start == 0 && (all_are_under_way(self) || self->space->findings->len > 0))
            clock_start = now();
        if (!check_limits)
            continue;
        checked = now();
        keep_game_records(self);
        if (now() - saved > saving_interval) {
            save_number_records(self);
            saved = now();
        }
        if (progress_is_due())
            show_status(self, self->plan->seconds - (clock_start > 0 ? now() - clock_start : 0));
    }
    stop_jobs(self);
}
