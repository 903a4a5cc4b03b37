#include "os/child.h"

#include "os/console.h"
#include "os/parts.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KEPT_BYTES = 256 * 1024 };

static bool spawn_keeper(child *self, const command *what, const int files[CHILD_FILES], int link,
                         GError **error) {
    g_autofree char *keeper = tool_path("keeper");
    g_autofree char *stack = g_strdup_printf("%zu", what->stack_mb);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_add(words, keeper);
    g_ptr_array_add(words, stack);
    g_ptr_array_extend(words, what->words, NULL, NULL);
    g_ptr_array_add(words, NULL);

    int output[2];
    int errors[2];
    if (pipe2(output, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0)
        return refuse(error, "cannot make a pipe: %s", g_strerror(errno));
    self->output.pipe = output[0];
    self->errors.pipe = errors[0];
    int sources[CHILD_FILES] = {link};
    int targets[CHILD_FILES] = {KEEPER_FILE};
    size_t count = 1;
    for (int number = STDERR_FILENO + 1; number < CHILD_FILES; number++) {
        if (files[number] == 0)
            continue;
        sources[count] = files[number];
        targets[count] = number;
        count++;
    }
    bool started = g_spawn_async_with_pipes_and_fds(
        what->folder, (const char **)words->pdata, (const char **)what->environment,
        G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, files[0] ? files[0] : -1, output[1],
        what->one_stream ? output[1] : errors[1], sources, targets, count, &self->keeper, NULL,
        NULL, NULL, error);
    close(output[1]);
    close(errors[1]);
    return started;
}

child *child_new(const command *what, const int files[CHILD_FILES], GError **error) {
    int link[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, link) != 0) {
        refuse(error, "cannot make a socket: %s", g_strerror(errno));
        return NULL;
    }
    child *self = g_new0(child, 1);
    self->link = link[0];
    self->output = (capture){-1, g_string_new(NULL), 0};
    self->errors = (capture){-1, g_string_new(NULL), 0};
    if (!spawn_keeper(self, what, files, link[1], error))
        g_clear_pointer(&self, child_free);
    close(link[1]);
    return self;
}

void child_signal(child *self, int number) {
    send(self->link, &(char){(char)number}, 1, MSG_NOSIGNAL);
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
    /* Polled before the output, so that all that was printed before them is seen with them. */
    files[0] = (struct pollfd){also, POLLIN, 0};
    for (size_t i = 0; i < count; i++) {
        files[3 * i + 1] = (struct pollfd){all[i]->running ? all[i]->link : -1, POLLIN, 0};
        files[3 * i + 2] = (struct pollfd){all[i]->output.pipe, POLLIN, 0};
        files[3 * i + 3] = (struct pollfd){all[i]->errors.pipe, POLLIN, 0};
    }
    poll(files, 3 * count + 1, (int)(seconds * 1000));
    for (size_t i = 0; i < count; i++) {
        child *self = all[i];
        if (files[3 * i + 1].revents) {
            if (read(self->link, &self->end, sizeof self->end) != sizeof self->end)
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
    close(self->link);
    if (self->keeper)
        waitpid(self->keeper, NULL, 0);
    close(self->output.pipe);
    close(self->errors.pipe);
    g_string_free(self->output.tail, true);
    g_string_free(self->errors.tail, true);
    g_free(self);
}

char *run_tool(command *what, GError **error) {
    what->one_stream = true;
    g_autoptr(child) tool = child_new(what, (int[CHILD_FILES]){0}, error);
    if (!tool)
        return NULL;
    g_autoptr(GString) printed = g_string_new(NULL);
    child_start(tool);
    while (tool->running && !interrupted()) {
        children_await(&tool, 1, -1, 0.1);
        g_string_append_len(printed, tool->output.tail->str, (gssize)tool->output.tail->len);
        child_forget_output(tool);
    }
    const char *name = what->words->pdata[0];
    g_autofree char *status = describe_status(tool->end.status);
    if (tool->running)
        refuse(error, "interrupted");
    else if (tool->end.start_error)
        refuse(error, "cannot run %s: %s", name, g_strerror(tool->end.start_error));
    else if (tool->end.status != 0)
        refuse(error, "%.6000s(%s ended with %s)", printed->str, base_name(name), status);
    else
        return g_string_free(g_steal_pointer(&printed), false);
    return NULL;
}

bool run_quietly(command *what, GError **error) {
    g_autofree char *printed = run_tool(what, error);
    return printed != NULL;
}

char *describe_status(int status) {
    if (WIFSIGNALED(status))
        return g_strdup_printf("signal %d (%s)", WTERMSIG(status), g_strsignal(WTERMSIG(status)));
    return g_strdup_printf("exit status %d", WEXITSTATUS(status));
}
