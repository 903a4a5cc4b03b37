#include "system/runner.h"

#include "shark_board.h"
#include "system/processes.h"
#include "system/status.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { INPUT, OUTPUT, ERRORS, REQUESTS, REPLIES };

static const double check_interval = 0.01;
static const double warm_up_limit = 60;

static size_t size_of(int file) {
    struct stat status;
    return fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
}

static void load_files(runner *self, const shark_board *board) {
    char input[SHARK_TEXT_SIZE];
    size_t size = shark_board_format(board, input);
    for (int i = INPUT; i <= ERRORS; i++) {
        if (!self->files[i])
            self->files[i] = memfd_create("sharkfuzz", MFD_CLOEXEC);
        if (ftruncate(self->files[i], 0) != 0 || lseek(self->files[i], 0, SEEK_SET) != 0)
            die("cannot make a file in memory: %s", strerror(errno));
    }
    if (pwrite(self->files[INPUT], input, size, 0) != (ssize_t)size)
        die("cannot write a file in memory: %s", strerror(errno));
}

static void read_tail(int file, tail *out) {
    size_t size = size_of(file);
    out->cut = size > KEPT_OUTPUT;
    ssize_t got = pread(file, out->bytes, KEPT_OUTPUT, out->cut ? (off_t)(size - KEPT_OUTPUT) : 0);
    out->size = got < 0 ? 0 : (size_t)got;
    out->bytes[out->size] = '\0';
}

static bool read_reply(runner *self, int *status) {
    char line[32] = {0};
    if (read(self->files[REPLIES], line, sizeof line - 1) <= 0)
        return false;
    *status = (int)strtol(line, NULL, 10);
    return true;
}

static void warm_up(runner *self) {
    int requests[2];
    int replies[2];
    if (pipe2(requests, O_CLOEXEC) != 0 || pipe2(replies, O_CLOEXEC | O_NONBLOCK) != 0)
        die("cannot make a pipe: %s", strerror(errno));
    const int *own = self->files;
    self->process =
        child_start(&self->program, (int[CHILD_FILES]){own[INPUT], own[OUTPUT], own[ERRORS],
                                                       requests[0], replies[1]});
    close(requests[0]);
    close(replies[1]);
    self->files[REQUESTS] = requests[1];
    self->files[REPLIES] = replies[0];

    double deadline = now() + warm_up_limit;
    for (int ready; !read_reply(self, &ready) && !interrupted();) {
        if (child_has_ended(&self->process) || now() > deadline) {
            tail errors;
            read_tail(self->files[ERRORS], &errors);
            die("%s did not start:\n%s", self->program.arguments.items[0], errors.bytes);
        }
        await_event(&(struct pollfd){replies[0], POLLIN, 0}, 1, check_interval);
    }
}

void runner_start(runner *self, const shark_board *board, double cpu_limit) {
    self->program.largest_file = (size_t)2 * OUTPUT_LIMIT;
    load_files(self, board);
    if (!self->warm) {
        self->process = child_start(&self->program, self->files);
    } else {
        if (child_has_ended(&self->process)) {
            runner_stop(self);
            warm_up(self);
            load_files(self, board);
        }
        if (write(self->files[REQUESTS], "\n", 1) != 1 && errno != EPIPE)
            die("cannot write to a pipe: %s", strerror(errno));
    }
    self->busy = true;
    self->cpu_limit = cpu_limit;
    /* Most warm runs end before the first check, so that is where their clock is first read. */
    self->cpu_before = self->warm ? -1 : 0;
    self->cpu_used = self->idle = 0;
    self->last_check = now();
}

static bool has_flooded(const runner *self) {
    return size_of(self->files[OUTPUT]) > OUTPUT_LIMIT ||
           size_of(self->files[ERRORS]) > OUTPUT_LIMIT;
}

/* Returns the limit that the run has broken, or RUN_ENDED for none. */
static run_ending check_limits(runner *self) {
    double elapsed = now() - self->last_check;
    if (elapsed < check_interval)
        return RUN_ENDED;
    self->last_check += elapsed;
    group_usage usage = usage_of_group(self->process.id);
    if (self->cpu_before < 0)
        self->cpu_before = usage.cpu_seconds;
    double used = usage.cpu_seconds - self->cpu_before;
    /* Waiting for a processor is not idling, so a busy machine fails no one. */
    if (!usage.runnable && used - self->cpu_used < elapsed)
        self->idle += elapsed - (used - self->cpu_used);
    self->cpu_used = used;

    if (usage.memory_bytes > self->memory_limit)
        return RUN_OUT_OF_MEMORY;
    if (has_flooded(self))
        return RUN_FLOODED;
    if (self->cpu_used > self->cpu_limit)
        return RUN_TOO_SLOW;
    return self->idle > 2 * self->cpu_limit ? RUN_STALLED : RUN_ENDED;
}

bool runner_poll(runner *self, run_result *result) {
    if (!self->busy)
        return false;
    result->status = 0;
    bool replied = self->warm && read_reply(self, &result->status);
    if (replied || child_has_ended(&self->process)) {
        result->status = replied ? result->status : self->process.status;
        result->ending = has_flooded(self) ? RUN_FLOODED : RUN_ENDED;
    } else {
        result->ending = interrupted() ? RUN_INTERRUPTED : check_limits(self);
        if (result->ending == RUN_ENDED)
            return false;
        runner_stop(self);
    }
    self->busy = false;
    result->cpu_seconds = self->cpu_used;
    read_tail(self->files[OUTPUT], &result->output);
    read_tail(self->files[ERRORS], &result->errors);
    return true;
}

void runners_await(runner *const all[], size_t count) {
    struct pollfd *replies = resize_array(NULL, count, sizeof *replies);
    for (size_t i = 0; i < count; i++) {
        bool listening = all[i]->warm && all[i]->busy;
        replies[i] = (struct pollfd){listening ? all[i]->files[REPLIES] : -1, POLLIN, 0};
    }
    await_event(replies, count, check_interval);
    free(replies);
}

void runner_run(runner *self, const shark_board *board, double cpu_limit, run_result *result) {
    runner_start(self, board, cpu_limit);
    while (!runner_poll(self, result))
        runners_await(&self, 1);
}

void runner_stop(runner *self) {
    child_stop(&self->process, 0);
    for (int i = REQUESTS; i <= REPLIES; i++) {
        if (self->files[i])
            close(self->files[i]);
        self->files[i] = 0;
    }
    self->busy = false;
}
