#include "os/reaper.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

static void set_limit(unsigned resource, rlim_t value) {
    struct rlimit limit;
    getrlimit(resource, &limit);
    limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
    setrlimit(resource, &limit);
}

static pid_t start(char **arguments, int *start_error) {
    pid_t program = fork();
    if (program != 0)
        return program;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    execvp(arguments[0], arguments);
    *start_error = errno;
    _exit(EXIT_FAILURE);
}

/* Orphans come to this process, so killing children until none is left reaches every descendant. */
static void end_descendants(void) {
    for (pid_t ended; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (ended == 0) {
            kill_children();
            wait(NULL);
        }
    }
}

/* Returns false if the harness has gone. */
static bool await_end(pid_t program, int child_signals, ending *end) {
    struct rusage used;
    while (wait4(program, &end->status, WNOHANG, &used) == 0) {
        struct pollfd files[] = {{REAPER_FILE, POLLIN, 0}, {child_signals, POLLIN, 0}};
        struct signalfd_siginfo unused;
        char order = SIGKILL;
        poll(files, 2, -1);
        if ((files[1].revents && read(child_signals, &unused, sizeof unused) < 0) ||
            (files[0].revents && read(REAPER_FILE, &order, 1) != 1))
            return false;
        if (files[0].revents && kill(-program, order) != 0)
            kill(program, order);
    }
    end->cpu_seconds = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                       (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
    end->peak_memory = (size_t)used.ru_maxrss * 1024;
    return true;
}

int main(int count, char **arguments) {
    ending *end =
        mmap(NULL, sizeof *end, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (count < 3 || end == MAP_FAILED || fcntl(REAPER_FILE, F_SETFD, FD_CLOEXEC) != 0)
        return EXIT_FAILURE;
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    /* Runs repeat better, and older sanitizers cannot start under the widest randomization. */
    personality(ADDR_NO_RANDOMIZE);
    set_limit(RLIMIT_CORE, 1); /* 0 would still start a piped crash handler. */
    rlim_t stack_mb = strtoul(arguments[1], NULL, 10);
    if (stack_mb > 0)
        set_limit(RLIMIT_STACK, stack_mb << 20);

    /* Only the harness's going ends the reaper, which must outlive what it keeps. */
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    signal(SIGCHLD, SIG_DFL);
    int child_signals = signalfd(-1, &signals, SFD_CLOEXEC);

    for (char order; read(REAPER_FILE, &order, 1) == 1;) {
        if (order != 0)
            continue;
        *end = (ending){0};
        pid_t program = start(arguments + 2, &end->start_error);
        if (program < 0)
            end->start_error = errno;
        bool wanted = program < 0 || await_end(program, child_signals, end);
        end_descendants();
        if (!wanted || write(REAPER_FILE, end, sizeof *end) != sizeof *end)
            break;
    }
    return EXIT_SUCCESS;
}
