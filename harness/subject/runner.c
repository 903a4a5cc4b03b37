#include "subject/subject.h"

#include <sys/mman.h>

static const double check_interval = 0.01, warm_up_limit = 60, stack_trace_limit = 0.4;

enum { READ_END, WRITE_END };

void runner_stop(runner *self) {
    const int files[] = {self->input, self->requests[0], self->requests[1], self->replies[0],
                         self->replies[1]};
    child_free(self->process);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        if (files[i] > 0)
            close(files[i]);
    *self = (runner){self->what, self->warm, self->shared, self->crashes};
}

/* Returns whether the run ended within that time. */
static bool await_end(runner *self, double seconds) {
    child *process = self->process;
    for (double deadline = now() + seconds;
         process->running && now() < deadline && !interrupted();) {
        if (!children_await(&process, 1, self->warm ? self->replies[READ_END] : -1, check_interval))
            continue;
        char line[96] = {0};
        char *at = read(self->replies[READ_END], line, sizeof line - 1) > 0 ? line : "";
        process->end = (ending){.status = (int)strtol(at, &at, 10)};
        process->end.cpu_seconds = (double)strtol(at, &at, 10) / 1e6;
        process->end.peak_memory = strtoul(at, &at, 10) * 1024;
        return true;
    }
    return !process->running;
}

/* A run that was cut short may have left a request or a reply behind, so the pipes are new too. */
static bool start_process(runner *self, GError **error) {
    runner_stop(self);
    self->input = memfd_create("input", MFD_CLOEXEC);
    if (self->input < 0 || (self->warm && (pipe2(self->requests, O_CLOEXEC) != 0 ||
                                           pipe2(self->replies, O_CLOEXEC) != 0)))
        return refuse(error, "cannot make a pipe: %s", g_strerror(errno));
    const int files[REAPER_FILE] = {self->input, [REQUESTS_FILE] = self->requests[READ_END],
                                    [REPLIES_FILE] = self->replies[WRITE_END],
                                    [SHARED_FILE] = self->shared ? self->shared->file : 0};
    child *process = self->process = child_new(self->what, files, error);
    if (!process || !self->warm)
        return process;
    child_start(process);
    if (await_end(self, warm_up_limit) && process->running)
        return true;
    child_kill(process);
    return refuse(error, "%s did not start:\n%.2000s", self->what->words[0],
                  process->end.start_error ? g_strerror(process->end.start_error)
                                           : process->errors.tail->str);
}

static bool start_run(runner *self, const void *input, size_t size, GError **error) {
    if ((!self->process || (self->warm && !self->process->running)) && !start_process(self, error))
        return false;
    if (ftruncate(self->input, (off_t)size) != 0 ||
        pwrite(self->input, input, size, 0) != (ssize_t)size ||
        lseek(self->input, 0, SEEK_SET) != 0)
        return refuse(error, "cannot write a file in memory: %s", g_strerror(errno));
    child_forget_output(self->process);
    if (!self->warm)
        child_start(self->process);
    else if (write(self->requests[WRITE_END], "\n", 1) != 1)
        return refuse(error, "cannot write to a pipe: %s", g_strerror(errno));
    return true;
}

/* Returns PASSED if the run has ended within its limits, with whatever status. */
static outcome_kind watch_run(runner *self, runner_limits *limits) {
    const child *process = self->process;
    for (;;) {
        bool has_ended = await_end(self, check_interval);
        if (has_ended && process->end.peak_memory > limits->clock.memory_bytes)
            return OUT_OF_MEMORY;
        if (limits->output_bytes > 0 &&
            MAX(process->output.size, process->errors.size) > limits->output_bytes)
            return OUTPUT_FLOOD;
        if (has_ended)
            return PASSED;
        if (interrupted() || (limits->deadline > 0 && now() > limits->deadline))
            return UNFINISHED;
        outcome_kind kind = watchdog_check(&limits->clock, usage_of_session(process->reaper));
        if (kind != PASSED)
            return kind;
    }
}

void runner_run(runner *self, const void *input, size_t size, runner_limits limits,
                outcome *result) {
    g_autoptr(GError) problem = NULL;
    bool is_late = limits.deadline > 0 && now() > limits.deadline;
    bool is_started = !interrupted() && !is_late && start_run(self, input, size, &problem);
    child *process = self->process;
    if (is_started)
        process->end = (ending){0};
    result->kind = is_started ? watch_run(self, &limits) : UNFINISHED;
    if (is_started && process->end.start_error)
        refuse(&problem, "cannot run %s: %s", self->what->words[0],
               g_strerror(process->end.start_error));
    if (problem && !interrupted()) {
        result->kind = UNRUNNABLE;
        g_strlcpy(result->errors, problem->message, sizeof result->errors);
    }
    if (problem || !is_started)
        return;

    result->cpu_seconds = result->kind == PASSED
                              ? process->end.cpu_seconds
                              : MAX(process->end.cpu_seconds, limits.clock.cpu_used);
    result->peak_memory = result->kind == PASSED
                              ? process->end.peak_memory
                              : MAX(process->end.peak_memory, limits.clock.peak_memory);
    result->stalled = limits.clock.stalled;
    result->flooded_errors = process->errors.size > process->output.size;
    if (result->kind == TOO_SLOW && limits.stuck_signal) {
        child_signal(process, limits.stuck_signal);
        await_end(self, stack_trace_limit);
    }
    if (result->kind != PASSED)
        child_kill(process);
    else if (process->end.status != 0)
        result->kind = CRASH;
    if (result->kind == CRASH || (result->kind == TOO_SLOW && result->full_time))
        read_crash(&self->crashes, process, limits.memory_mb, result);
}
