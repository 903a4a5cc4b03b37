#include "driver/searchers.h"

#include "clock.h"
#include "driver/fork_server.h"
#include "driver/guard.h"
#include "driver/job.h"
#include "search/moves.h"
#include "shark_board.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 250, SPARE_FILES_FROM = 20 };

/* A searcher that ends before its first board is started this often before it is given up. */
enum { MOST_FALSE_STARTS = 5 };

static const int shares[JOB_PROCESSES] = {[ENGINE_PROCESS] = ENGINE_SHARE,
                                          [SANITIZED_SEARCHER] = SANITIZED_SHARE,
                                          [INSTRUMENTED_SEARCHER] = INSTRUMENTED_SHARE,
                                          [GCC_SEARCHER] = SHIPPING_SHARE,
                                          [CLANG_SEARCHER] = SHIPPING_SHARE};

typedef struct {
    pid_t pid; /* or 0 */
    int socket;
    double turn_start;
    int false_starts;
    bool in_turn; /* it was left in a slow call, and has not ended its turn yet */
} connection;

static connection connections[JOB_PROCESSES];

/* The board on which a bare target's searcher failed, if its side is not 0. */
static shark_board failed_board;

static void find_searcher(process_log *log, const char *suffix) {
    char target[PATH_MAX / 2] = {0};
    if (readlink("/proc/self/exe", target, sizeof target - 1) > 0)
        snprintf(log->program, sizeof log->program, "%s.%s", target, suffix);
    if (access(log->program, X_OK) != 0) {
        fprintf(stderr, "sharkfuzz: there is no %s, so the search is weaker.\n", log->program);
        log->program[0] = '\0';
    }
}

/* The descriptors are first moved out of the way, since one may have the other's new number. */
static int spawn(char *const words[], int socket, pid_t *pid) {
    int requests = fcntl(socket, F_DUPFD_CLOEXEC, SPARE_FILES_FROM);
    int memory = fcntl(own_job()->file, F_DUPFD_CLOEXEC, SPARE_FILES_FROM);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, requests, REQUESTS_FILE);
    posix_spawn_file_actions_adddup2(&actions, memory, SHARED_FILE);
    int problem = posix_spawn(pid, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(requests);
    close(memory);
    return problem;
}

static bool start(process_role role) {
    connection *link = &connections[role];
    process_log *log = &own_job()->job->processes[role];
    char job_word[16];
    char role_word[16];
    snprintf(job_word, sizeof job_word, "%d", own_job()->job_number);
    snprintf(role_word, sizeof role_word, "%d", role);
    char *const words[] = {log->program, "search", job_word, role_word, NULL};

    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    log->status = (call_status){.limits = log->status.limits};
    log->earlier_boards = log->boards;
    bool started = spawn(words, ends[1], &link->pid) == 0;
    close(ends[1]);
    link->socket = ends[0];
    link->in_turn = false;
    if (started)
        log->pid = link->pid;
    return started;
}

static void collect(process_role role) {
    connection *link = &connections[role];
    int status = 0;
    if (link->pid > 0)
        waitpid(link->pid, &status, 0);
    close(link->socket);
    link->pid = 0;
    own_job()->job->processes[role].wait_status = status;
}

static bool copy_last_board(const process_log *log, shark_board *board) {
    *board = log->history[(log->boards - 1) % HISTORY_STEPS].board;
    return log->boards > log->earlier_boards && shark_board_is_valid(board);
}

/* Returns whether there is a board for the engine to run. */
static bool handle_death(process_role role, shark_board *failing) {
    process_log *log = &own_job()->job->processes[role];
    collect(role);
    if (own_job()->in_campaign) {
        log->died = true;
        wait_to_be_ended();
    }
    if (!copy_last_board(log, failing)) {
        if (++connections[role].false_starts == MOST_FALSE_STARTS) {
            fprintf(stderr, "sharkfuzz: %s does not start, so the search is weaker.\n",
                    log->program);
            log->program[0] = '\0';
        }
        return false;
    }
    int number = WIFSIGNALED(log->wait_status) ? WTERMSIG(log->wait_status) : 0;
    if (number != SIGKILL && number != SIGTERM && number != SIGINT && number != SIGXCPU)
        failed_board = *failing;
    return true;
}

static long resident_mb(pid_t pid) {
    char text[64];
    snprintf(text, sizeof text, "/proc/%d/statm", pid);
    FILE *file = fopen(text, "re");
    char *at = file ? fgets(text, sizeof text, file) : NULL;
    if (file)
        fclose(file);
    at = at ? strchr(at, ' ') : NULL;
    return at ? strtol(at, NULL, 10) * getpagesize() >> 20 : 0;
}

/* A bare target has no campaign to watch its searchers. The engine gets the board of a slow call
 * and applies its own limits; meanwhile the call goes on, in case it is work that is done once. */
static bool is_stuck(process_role role, double seconds_in_call, shark_board *failing) {
    const connection *link = &connections[role];
    const process_log *log = &own_job()->job->processes[role];
    bool too_large = resident_mb(link->pid) > MSAN_MEMORY_FACTOR * log->status.limits.memory_mb;
    bool too_long = wall_seconds() - link->turn_start > SET_UP_FACTOR * CORE_SECONDS;
    if (too_large || (too_long && seconds_in_call > CORE_SECONDS)) {
        kill(link->pid, SIGKILL);
        return false;
    }
    return seconds_in_call > CORE_SECONDS && log->status.in_call && copy_last_board(log, failing);
}

/* Returns whether there is a board for the engine to run. */
static bool give_turn(process_role role, shark_board *failing) {
    connection *link = &connections[role];
    const process_log *log = &own_job()->job->processes[role];
    if (link->pid == 0 && !start(role))
        return handle_death(role, failing);
    if (!link->in_turn) {
        send(link->socket, "", 1, MSG_NOSIGNAL);
        link->turn_start = wall_seconds();
    }
    link->in_turn = true;

    uint64_t boards = log->boards;
    double last_board = wall_seconds();
    while (poll(&(struct pollfd){link->socket, POLLIN, 0}, 1, POLL_MILLISECONDS) <= 0) {
        if (log->boards != boards) {
            boards = log->boards;
            last_board = wall_seconds();
        }
        if (!own_job()->in_campaign && is_stuck(role, wall_seconds() - last_board, failing))
            return true;
    }
    link->in_turn = false;
    char reply;
    if (read(link->socket, &reply, 1) == 1)
        return false;
    return handle_death(role, failing);
}

/* One slow call, such as that which builds a table, must not cost a process its next turns. */
static void charge(process_role role, double seconds) {
    own_job()->job->processes[role].due += fmin(seconds, longest_climb_seconds) / shares[role];
}

static process_role most_overdue(const job_memory *job) {
    process_role chosen = ENGINE_PROCESS;
    for (process_role role = 0; role < JOB_PROCESSES; role++)
        if (job->processes[role].program[0] &&
            job->processes[role].due < job->processes[chosen].due)
            chosen = role;
    return chosen;
}

bool searchers_take_turns(shark_board *failing) {
    static double engine_since;
    job_memory *job = own_job()->job;
    if (engine_since == 0 && !own_job()->in_campaign) {
        find_searcher(&job->processes[SANITIZED_SEARCHER], "sanitized");
        find_searcher(&job->processes[INSTRUMENTED_SEARCHER], "instrumented");
    }
    if (engine_since > 0)
        charge(ENGINE_PROCESS, wall_seconds() - engine_since);

    bool failed = false;
    while (!failed && most_overdue(job) != ENGINE_PROCESS) {
        process_role role = most_overdue(job);
        double start = wall_seconds();
        failed = give_turn(role, failing);
        charge(role, wall_seconds() - start);
    }
    engine_since = wall_seconds();
    return failed;
}

void abort_if_searcher_failed_on(const shark_board *board) {
    if (failed_board.side == 0 || !is_same_board(board, &failed_board))
        return;
    fputs("\nThe core failed on this board in the search's own process, as reported above, but it\n"
          "passes here. So that failure needs earlier calls, chance, or another build. A campaign\n"
          "of `sharkfuzz fuzz` saves the calls that lead to one.\n",
          stderr);
    abort();
}
