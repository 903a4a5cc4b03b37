/* Makes a native program a warm runner, as harness/subject/subject.h describes.
 *
 * This is linked into people's solutions, which have globals named `read` and `wait`. So it makes
 * its system calls by number. */
#include "probe/probe.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Returns whether another request came. */
static bool reply(int status, const struct rusage *usage) {
    char line[80];
    long microseconds = (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000000 +
                        usage->ru_utime.tv_usec + usage->ru_stime.tv_usec;
    int length =
        snprintf(line, sizeof line, "%d %ld %ld\n", status, microseconds, usage->ru_maxrss);
    return syscall(SYS_write, REPLIES_FILE, line, length) > 0 &&
           syscall(SYS_read, REQUESTS_FILE, line, 1) == 1;
}

void shark_await_request(void) {
    if (!reply(0, &(struct rusage){0}))
        _exit(1);
}

/* This returns in a new fork for each request, and never in the server. It runs before the tested
 * code's own constructors, so that each run has what they set up to itself. A fork would lose any
 * thread that they had started. */
__attribute__((constructor(101))) static void serve_forks(void) {
    if (!getenv("SHARKFUZZ_WARM"))
        return;
    /* The signal that asks a stuck run for its stack goes to the server too. */
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGABRT);
    sigprocmask(SIG_BLOCK, &held, NULL);

    int status = 0;
    struct rusage usage = {0};
    while (reply(status, &usage)) {
        pid_t run = fork();
        if (run == 0) {
            sigprocmask(SIG_UNBLOCK, &held, NULL);
            return;
        }
        if (run < 0 || syscall(SYS_wait4, run, &status, 0, &usage) < 0)
            break;
    }
    _exit(1);
}
