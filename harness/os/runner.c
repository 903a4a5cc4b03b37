#include "os/runner.h"

#include "os/console.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static const double check_interval = 0.01, warm_up_limit = 60, last_words_limit = 0.4;

struct runner {
    command *what;
    bool warm;
    int files[CHILD_FILES]; /* the child's ends, which stay open so that it can be started again */
    int requests, replies;
    child *process;
};

enum { INPUT = 0, REQUESTS = 3, REPLIES = 4, SHARED = 5 };

runner *runner_new(const command *what, bool warm, const shared_memory *shared) {
    runner *self = g_new0(runner, 1);
    self->what = command_copy(what);
    self->warm = warm;
    self->files[SHARED] = shared ? shared->file : 0;
    self->requests = self->replies = -1;
    return self;
}

void runner_free(runner *self) {
    if (!self)
        return;
    child_free(self->process);
    for (int i = INPUT; i <= REPLIES; i++)
        if (self->files[i])
            close(self->files[i]);
    close(self->requests);
    close(self->replies);
    command_free(self->what);
    g_free(self);
}

static bool open_child(runner *self, GError **error) {
    int requests[2] = {0, -1};
    int replies[2] = {-1, 0};
    self->files[INPUT] = memfd_create("input", MFD_CLOEXEC);
    if (self->files[INPUT] < 0 ||
        (self->warm && (pipe2(requests, O_CLOEXEC) != 0 || pipe2(replies, O_CLOEXEC) != 0)))
        return refuse(error, "cannot make a pipe: %s", g_strerror(errno));
    self->files[REQUESTS] = requests[0];
    self->files[REPLIES] = replies[1];
    self->requests = requests[1];
    self->replies = replies[0];
    self->process = child_new(self->what, self->files, error);
    return self->process != NULL;
}

static void read_reply(const runner *self, ending *end) {
    char line[96] = {0};
    char *at = read(self->replies, line, sizeof line - 1) > 0 ? line : line + sizeof line - 1;
    *end = (ending){.status = (int)strtol(at, &at, 10)};
    end->cpu_seconds = (double)strtol(at, &at, 10) / 1e6;
    end->memory_bytes = strtoul(at, &at, 10) * 1024;
}

/* A run that was cut short may have left a request or a reply behind. */
static void empty_pipe(int file) {
    char unused[96];
    while (g_poll(&(GPollFD){file, G_IO_IN, 0}, 1, 0) > 0 && read(file, unused, sizeof unused) > 0)
        continue;
}

static bool warm_up(runner *self, GError **error) {
    child *process = self->process;
    empty_pipe(self->files[REQUESTS]);
    empty_pipe(self->replies);
    child_forget_output(process);
    child_start(process);
    for (double deadline = now() + warm_up_limit; process->running && now() < deadline;) {
        if (children_await(&process, 1, self->replies, check_interval)) {
            read_reply(self, &(ending){0});
            return true;
        }
        if (interrupted())
            break;
    }
    child_kill(process);
    if (interrupted())
        return false;
    return refuse(error, "%s did not start:\n%.2000s", (char *)self->what->words->pdata[0],
                  process->end.start_error ? g_strerror(process->end.start_error)
                                           : process->errors.tail->str);
}

/* Returns whether the run ended within that time. */
static bool await_end(runner *self, double seconds, ending *end) {
    for (double deadline = now() + seconds; now() < deadline;) {
        if (children_await(&self->process, 1, self->replies, check_interval)) {
            read_reply(self, end);
            return true;
        }
        if (!self->process->running) {
            *end = self->process->end;
            return true;
        }
    }
    return false;
}

static bool begin(runner *self, const void *input, size_t size, GError **error) {
    if (!self->process)
        open_child(self, error);
    if (!self->process || (self->warm && !self->process->running && !warm_up(self, error)))
        return false;
    int file = self->files[INPUT];
    if (ftruncate(file, (off_t)size) != 0 || pwrite(file, input, size, 0) != (ssize_t)size ||
        lseek(file, 0, SEEK_SET) != 0)
        return refuse(error, "cannot write a file in memory: %s", g_strerror(errno));
    child_forget_output(self->process);
    if (!self->warm)
        child_start(self->process);
    else if (write(self->requests, "\n", 1) != 1)
        return refuse(error, "cannot write to a pipe: %s", g_strerror(errno));
    return true;
}

void runner_stop(runner *self) {
    if (self->process)
        child_kill(self->process);
}

static bool has_flooded(const child *process, size_t most_bytes) {
    return most_bytes > 0 && MAX(process->output.size, process->errors.size) > most_bytes;
}

bool runner_run(runner *self, const void *input, size_t size, runner_limits limits,
                run_result *result, GError **error) {
    if (interrupted() || !begin(self, input, size, error))
        return false;
    child *process = self->process;
    *result = (run_result){.output = &process->output, .errors = &process->errors};
    while (!result->exceeded && !await_end(self, check_interval, &result->end)) {
        if (interrupted() || (limits.deadline > 0 && now() > limits.deadline)) {
            child_kill(process);
            return false;
        }
        result->exceeded = watchdog_check(&limits.clock, usage_of_session(process->keeper));
        if (has_flooded(process, limits.output_bytes))
            result->exceeded = OVER_OUTPUT;
    }
    if (limits.stuck_signal && (result->exceeded == OVER_TIME || result->exceeded == STALLED)) {
        child_signal(process, limits.stuck_signal);
        await_end(self, last_words_limit, &result->end);
    }
    if (result->exceeded) {
        child_kill(process);
        result->end = (ending){0, 0, limits.clock.cpu_used, limits.clock.most_memory};
    } else if (result->end.memory_bytes > limits.clock.memory_bytes) {
        result->exceeded = OVER_MEMORY;
    } else if (has_flooded(process, limits.output_bytes)) {
        result->exceeded = OVER_OUTPUT;
    }
    if (result->end.start_error)
        return refuse(error, "cannot run %s: %s", (char *)self->what->words->pdata[0],
                      g_strerror(result->end.start_error));
    return true;
}
