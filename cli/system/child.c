#include "system/child.h"

#include "system/processes.h"
#include "system/status.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile sig_atomic_t interrupt_seen;
static unsigned long long first_child_tick;

void words_add(words *list, const char *word) {
    list->items = resize_array(list->items, list->count + 2, sizeof *list->items);
    list->items[list->count++] = strdup(word);
    list->items[list->count] = NULL;
}

void words_add_all(words *list, const char *const more[]) {
    for (; *more; more++)
        words_add(list, *more);
}

static void on_signal(int number) {
    if (number != SIGCHLD)
        interrupt_seen = 1;
}

/* Children still running, and the orphans of children, which this process inherits. Older
 * children, left by a shell that ran this program with exec, are not ours to end. */
static void end_all_children(void) {
    for (pid_t stray; first_child_tick && (stray = find_child(first_child_tick));)
        child_stop(&(child){.id = stray}, 0);
}

void catch_interrupts(void) {
    static bool catching;
    if (catching)
        return;
    catching = true;
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGCHLD, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* nohup's choice stands */
        sigaction(SIGHUP, &action, NULL);
    signal(SIGPIPE, SIG_IGN);

    /* Held back until await_event, so that a child cannot end unnoticed just before it. */
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGCHLD);
    sigprocmask(SIG_BLOCK, &held, NULL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

bool interrupted(void) {
    return interrupt_seen;
}

void forget_interrupt(void) {
    interrupt_seen = 0;
}

void await_event(struct pollfd files[], size_t count, double seconds) {
    sigset_t none;
    sigemptyset(&none);
    time_t whole = (time_t)seconds;
    ppoll(files, count, &(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, &none);
}

static void become(const command *what, const int files[CHILD_FILES]) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    /* Runs repeat better, and older sanitizers cannot start under the widest randomization. */
    personality(ADDR_NO_RANDOMIZE);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (what->largest_file)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){what->largest_file, what->largest_file});

    /* Copied out of the way first, since one may already have the number that another needs. */
    int copies[CHILD_FILES];
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (int i = 0; i < CHILD_FILES; i++)
        copies[i] = fcntl(files[i] ? files[i] : nothing, F_DUPFD_CLOEXEC, CHILD_FILES);
    for (int i = 0; i < CHILD_FILES; i++)
        dup2(copies[i], i);
    for (size_t i = 0; i < what->environment.count; i++)
        putenv(what->environment.items[i]);
    if (!what->folder || chdir(what->folder) == 0)
        execvp(what->arguments.items[0], what->arguments.items);
}

child child_start(const command *what, const int files[CHILD_FILES]) {
    catch_interrupts();
    int failure[2];
    pid_t id = pipe2(failure, O_CLOEXEC) == 0 ? fork() : -1;
    if (id < 0)
        die("cannot start a process: %s", strerror(errno));
    if (id == 0) {
        int report = fcntl(failure[1], F_DUPFD_CLOEXEC, CHILD_FILES);
        become(what, files);
        _exit(write(report, &errno, sizeof errno) < 0 ? 126 : 127);
    }
    if (!first_child_tick) {
        first_child_tick = start_tick_of(id);
        atexit(end_all_children);
    }
    close(failure[1]);
    int cause;
    if (read(failure[0], &cause, sizeof cause) == sizeof cause)
        die("cannot run %s: %s", what->arguments.items[0], strerror(cause));
    close(failure[0]);
    return (child){.id = id};
}

/* The child is collected last: until then, no other process can be given its number. */
static void end_group(child *process) {
    kill(-process->id, SIGKILL);
    kill(process->id, SIGKILL);
    siginfo_t info;
    waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOWAIT);
    if (info.si_code != CLD_EXITED)
        remove_shared_memory_of(process->id);
    waitpid(process->id, &process->status, 0);
    while (waitpid(-process->id, NULL, 0) > 0)
        continue;
    process->id = 0;
}

bool child_has_ended(child *process) {
    siginfo_t info = {0};
    if (process->id && waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
        info.si_pid != 0)
        end_group(process);
    return process->id == 0;
}

void child_stop(child *process, double grace) {
    if (process->id && grace > 0)
        kill(process->id, SIGTERM);
    for (double deadline = now() + grace; now() < deadline && !child_has_ended(process);)
        await_event(NULL, 0, 0.05);
    if (process->id)
        end_group(process);
}

bool child_run(const command *what, text *output) {
    int log = memfd_create("output", MFD_CLOEXEC);
    if (log < 0)
        die("cannot make a file in memory: %s", strerror(errno));
    child process = child_start(what, (int[CHILD_FILES]){0, log, log});
    while (!child_has_ended(&process)) {
        await_event(NULL, 0, 0.2);
        if (interrupted()) {
            child_stop(&process, 5);
            exit(EXIT_INTERRUPTED);
        }
    }
    char start[sizeof output->s / 4];
    ssize_t size = pread(log, start, sizeof start, 0);
    *output = printable(start, size < 0 ? 0 : (size_t)size);
    close(log);
    return process.status == 0;
}

text describe_status(int status) {
    if (WIFSIGNALED(status))
        return text_of("signal %d (%s)", WTERMSIG(status), strsignal(WTERMSIG(status)));
    return text_of("exit status %d", WEXITSTATUS(status));
}

bool is_on_path(const char *program) {
    for (const char *at = getenv("PATH"); at && *at; at += *at == ':') {
        int length = (int)strcspn(at, ":");
        if (access(text_of("%.*s/%s", length, at, program).s, X_OK) == 0)
            return true;
        at += length;
    }
    return false;
}
