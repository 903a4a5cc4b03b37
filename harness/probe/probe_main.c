/* Usage: probe                     answers the harness, in a fork for each request
 *        probe FILE SECONDS        runs the steps at that descriptor, under a debugger
 *
 * This folder is linked around one build of a core, so it needs libc alone. */
#include "game/player.h"
#include "probe/crash_handler.h"
#include "probe/fork_server.h"
#include "probe/protocol.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

/* A process that has used more CPU time than this, and that for each board, was slow to start. */
static const double slow_start_seconds = 0.15, ample_seconds_a_board = 0.001;

static probe_block *block;
static uint8_t *counters, *counters_end;

/* NOLINTBEGIN(bugprone-reserved-identifier): the compiler's runtime chose this name. */
void __sanitizer_cov_8bit_counters_init(uint8_t *start, uint8_t *end);
void __sanitizer_cov_8bit_counters_init(uint8_t *start, uint8_t *end) {
    counters = start;
    counters_end = end;
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* For a debugger to stop at. */
void shark_before_last_board(void);
__attribute__((noinline)) void shark_before_last_board(void) {
    __asm__ volatile("");
}

static double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Reads the step at `*offset`, and moves that past it. */
static bool read_step(int file, off_t *offset, step *next) {
    if (pread(file, next, sizeof *next, *offset) <= 0)
        return false;
    *offset += (off_t)step_size(next);
    return true;
}

/* Returns whether to go on. */
static bool run_step(const step *next, bool is_last_step) {
    probe_reply *reply = &block->reply;
    shark_board input;
    fill_leftovers(&next->board, &input);
    size_t used = (size_t)input.side * input.side;
    if (block->request.zero_unused)
        memset(input.cells + used, 0, SHARK_MAX_CELLS - used);

    static long memory_kb;
    core_build build = {shark_solve,
                        &block->status,
                        &memory_kb,
                        &block->readings,
                        block->request.is_sanitized,
                        block->request.ships};
    for (uint32_t left = next->times; left > 0; left--) {
        bool is_last = is_last_step && left == 1;
        double start = is_last ? seconds_on(CLOCK_PROCESS_CPUTIME_ID) : 0;
        reply->boards++;
        if (is_last)
            shark_before_last_board();
        answer core;
        if (!call_core(&build, next->style, &input, &core))
            abort();
        if (is_last)
            reply->last_seconds = seconds_on(CLOCK_PROCESS_CPUTIME_ID) - start;
        if (is_last && !finish_calls(&block->status))
            abort();
        bool doubtful = compare_with_player(&next->board, &core) != AGREE;
        if (doubtful || (left == 1 && reply->doubts == 0))
            reply->core = core;
        reply->doubts += doubtful;
        if (doubtful && !block->request.tolerant)
            return false;
    }
    return true;
}

/* Returns where the steps that are to be timed start. */
static off_t run_steps(int file) {
    struct stat input;
    off_t size = fstat(file, &input) == 0 ? input.st_size : 0;
    off_t offset = 0;
    step next;
    uint64_t untimed = block->request.untimed_steps;
    while ((untimed == 0 || block->reply.boards < untimed) && read_step(file, &offset, &next))
        if (!run_step(&next, offset == size))
            break;
    return offset;
}

/* Nothing but the calls is in the timed loop. Their totals are checked after it. */
static void time_steps(int file, off_t offset) {
    static shark_board boards[MOST_TIMED_BOARDS];
    static int totals[MOST_TIMED_BOARDS];
    static double starts[MOST_TIMED_BOARDS + 1];
    int count = 0;
    step next;
    for (; count < MOST_TIMED_BOARDS && read_step(file, &offset, &next); count++) {
        fill_leftovers(&next.board, &boards[count]);
        totals[count] = 0;
        starts[count] = 0;
    }

    block->status.seconds_allowed = block->status.limits.set_up_seconds;
    double cpu_before = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    for (int i = 0; i < count; i++) {
        block->status.ticks++;
        starts[i] = seconds_on(CLOCK_MONOTONIC);
        totals[i] = shark_solve(&boards[i], NULL);
    }
    starts[count] = seconds_on(CLOCK_MONOTONIC);
    block->cpu_seconds = seconds_on(CLOCK_PROCESS_CPUTIME_ID) - cpu_before;

    for (int i = 0; i < count && block->reply.doubts == 0; i++) {
        block->board_seconds[i] = starts[i + 1] - starts[i];
        block->reply.core = (answer){totals[i], totals[i], .lacks_trace = true};
        block->reply.boards++;
        block->reply.doubts = totals[i] != player_solve(&boards[i], NULL);
    }
}

static void answer_request(void) {
    off_t timed = run_steps(STDIN_FILENO);
    if (block->request.untimed_steps > 0 && block->reply.doubts == 0)
        time_steps(STDIN_FILENO, timed);
    for (ptrdiff_t edge = 0; edge < counters_end - counters; edge++) {
        block->reply.edges[edge % PROBE_EDGES] |= counters[edge] != 0;
        counters[edge] = 0;
    }
    write_profile();
    block->reply.finished = true;
}

static int serve(void) {
    block = mmap(NULL, sizeof *block, PROT_READ | PROT_WRITE, MAP_SHARED, SHARED_FILE, 0);
    if (block == MAP_FAILED) {
        fputs("The probe is for sharkfuzz to start.\n", stderr);
        return EXIT_FAILURE;
    }
    if (!block->request.is_sanitized)
        handle_crashes(&block->status);
    answer_request();
    double usual = slow_start_seconds + ample_seconds_a_board * (double)block->reply.boards;
    bool slow_to_start = seconds_on(CLOCK_PROCESS_CPUTIME_ID) > usual;
    while (slow_to_start && block->request.may_stay) {
        block->reply.stayed = true;
        shark_await_request();
        answer_request();
    }
    _exit(EXIT_SUCCESS); /* exit() would run a leak check, which is far slower than a board */
}

/* There is no watchdog here, so a timer stops a hang. */
static int debug(int file, long seconds) {
    static probe_block own;
    block = &own;
    block->readings.focus = NO_SITE;
    block->request.is_sanitized = true;
    block->status.limits = (call_limits){INFINITY, INFINITY, CORE_MEMORY_MB};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value = {.tv_sec = seconds}}, NULL);
    run_steps(file);
    return EXIT_SUCCESS;
}

int main(int count, char **arguments) {
    if (count != 3)
        return serve();
    return debug((int)strtol(arguments[1], NULL, 10), strtol(arguments[2], NULL, 10));
}
