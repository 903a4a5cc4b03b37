#include "os/os.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

enum { KEPT_BYTES = 256 * 1024 };

static bool spawn_reaper(child *self, const command *what, const int files[REAPER_FILE], int socket,
                         GError **error) {
    LOCAL_ARENA;
    command *reaper = command_new(tool_path("reaper"), formatted("%zu", what->stack_mb));
    command_add_all(reaper, (const char **)what->words);
    int output[2];
    int errors[2];
    if (pipe2(output, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0)
        return refuse(error, "cannot make a pipe: %s", g_strerror(errno));
    self->output.pipe = output[0];
    self->errors.pipe = errors[0];
    int sources[REAPER_FILE] = {socket};
    int targets[REAPER_FILE] = {REAPER_FILE};
    size_t count = 1;
    for (int number = STDERR_FILENO + 1; number < REAPER_FILE; number++) {
        if (files[number] != 0) {
            sources[count] = files[number];
            targets[count++] = number;
        }
    }
    bool started = g_spawn_async_with_pipes_and_fds(
        what->folder, (const char **)reaper->words, (const char **)command_environment(what),
        G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, files[0] ? files[0] : -1, output[1],
        what->one_stream ? output[1] : errors[1], sources, targets, count, &self->reaper, NULL,
        NULL, NULL, error);
    close(output[1]);
    close(errors[1]);
    return started;
}

child *child_new(const command *what, const int files[REAPER_FILE], GError **error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return refuse_with_null(error, "cannot make a socket: %s", g_strerror(errno));
    child *self = g_new0(child, 1);
    self->socket = ends[0];
    self->output = (capture){-1, g_string_new(NULL), 0};
    self->errors = (capture){-1, g_string_new(NULL), 0};
    if (!spawn_reaper(self, what, files, ends[1], error))
        g_clear_pointer(&self, child_free);
    close(ends[1]);
    return self;
}

void child_signal(child *self, int number) {
    send(self->socket, &(char){(char)number}, 1, MSG_NOSIGNAL);
}

void child_start(child *self) {
    self->running = true;
    child_signal(self, 0);
}

void child_forget_output(child *self) {
    self->output.size = self->errors.size = 0;
    g_string_truncate(self->output.tail, 0);
    g_string_truncate(self->errors.tail, 0);
}

/* One read empties a pipe. */
static void drain(capture *stream) {
    char chunk[1 << 16];
    ssize_t got = read(stream->pipe, chunk, sizeof chunk);
    if (got == 0) {
        close(stream->pipe);
        stream->pipe = -1;
    } else if (got > 0) {
        for (ssize_t i = 0; i < got; i++)
            if (chunk[i] == '\0')
                chunk[i] = '?';
        g_string_append_len(stream->tail, chunk, got);
        stream->size += (size_t)got;
    }
    if (stream->tail->len > (size_t)2 * KEPT_BYTES)
        g_string_erase(stream->tail, 0, (gssize)stream->tail->len - KEPT_BYTES);
}

bool children_await(child *const all[], size_t count, int also, double seconds) {
    struct pollfd *files = g_newa(struct pollfd, 3 * count + 1);
    /* Endings are polled before the output, so all that was printed before one is seen with it. */
    files[0] = (struct pollfd){also, POLLIN, 0};
    for (size_t i = 0; i < count; i++) {
        files[3 * i + 1] = (struct pollfd){all[i]->running ? all[i]->socket : -1, POLLIN, 0};
        files[3 * i + 2] = (struct pollfd){all[i]->output.pipe, POLLIN, 0};
        files[3 * i + 3] = (struct pollfd){all[i]->errors.pipe, POLLIN, 0};
    }
    poll(files, 3 * count + 1, (int)(seconds * 1000));
    for (size_t i = 0; i < count; i++) {
        child *self = all[i];
        if (files[3 * i + 1].revents) {
            if (read(self->socket, &self->end, sizeof self->end) != sizeof self->end)
                self->end = (ending){.start_error = ECHILD};
            self->running = false;
        }
        if (files[3 * i + 2].revents)
            drain(&self->output);
        if (files[3 * i + 3].revents)
            drain(&self->errors);
    }
    return files[0].revents != 0;
}

void child_kill(child *self) {
    child_signal(self, SIGKILL);
    while (self->running)
        children_await(&self, 1, -1, 1);
}

void child_free(child *self) {
    if (!self)
        return;
    close(self->socket);
    if (self->reaper)
        waitpid(self->reaper, NULL, 0);
    close(self->output.pipe);
    close(self->errors.pipe);
    g_string_free(self->output.tail, true);
    g_string_free(self->errors.tail, true);
    g_free(self);
}

char *run_tool(command *what, GError **error) {
    what->one_stream = true;
    g_autoptr(child) tool = child_new(what, (int[REAPER_FILE]){0}, error);
    if (!tool)
        return NULL;
    GString *printed = new_string(NULL);
    child_start(tool);
    while (tool->running && !interrupted()) {
        children_await(&tool, 1, -1, 0.1);
        g_string_append_len(printed, tool->output.tail->str, (gssize)tool->output.tail->len);
        child_forget_output(tool);
    }
    const char *name = what->words[0];
    if (tool->running)
        refuse(error, "interrupted");
    else if (tool->end.start_error)
        refuse(error, "cannot run %s: %s", name, g_strerror(tool->end.start_error));
    else if (tool->end.status != 0)
        refuse(error, "%.*s(%s ended with %s)", what->keeps_all_errors ? INT_MAX : 6000,
               printed->str, base_name(name), describe_status(tool->end.status));
    else
        return printed->str;
    return NULL;
}

char *describe_status(int status) {
    if (WIFSIGNALED(status))
        return formatted("signal %d (%s)", WTERMSIG(status), g_strsignal(WTERMSIG(status)));
    return formatted("exit status %d", WEXITSTATUS(status));
}
