/* Usage: probe                     answers the harness, in a fork for each request
 *        probe debug FILE SECONDS  runs the steps at that descriptor, under a debugger
 *        probe search JOB ROLE     runs the search on this build, for an engine */
#include "driver/probe.h"

#include "clock.h"
#include "driver/fork_server.h"
#include "driver/own_sites.h"
#include "driver/profile.h"
#include "driver/search_process.h"
#include "game/player.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/time.h>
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

static void clear_sites(void) {
    sites_begin_run(&block->readings);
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

    for (uint32_t left = next->times; left > 0; left--) {
        core_call how = {shark_solve, &block->status, next->once, is_last_step && left == 1,
                         clear_sites};
        reply->boards++;
        if (how.is_last)
            shark_before_last_board();
        answer core;
        call_core(how, &input, &core);
        bool doubtful = compare_with_player(&next->board, &core) != AGREE;
        if (doubtful || (left == 1 && reply->doubts == 0))
            reply->core = core;
        reply->doubts += doubtful;
        if (doubtful && !block->request.tolerant)
            return false;
    }
    return true;
}

static void run_steps(int file) {
    struct stat input;
    off_t size = fstat(file, &input) == 0 ? input.st_size : 0;
    off_t offset = 0;
    step next;
    while (read_step(file, &offset, &next))
        if (!run_step(&next, offset == size))
            break;
    sites_end_run(&block->readings);
}

/* Nothing but the calls is in the timed loop. Their totals are checked after it. */
static void time_steps(int file) {
    static shark_board boards[MOST_TIMED_BOARDS];
    static int totals[MOST_TIMED_BOARDS];
    static double starts[MOST_TIMED_BOARDS + 1];
    int count = 0;
    off_t offset = 0;
    step next;
    for (; count < MOST_TIMED_BOARDS && read_step(file, &offset, &next); count++) {
        fill_leftovers(&next.board, &boards[count]);
        totals[count] = 0;
        starts[count] = 0;
    }

    block->status.seconds_allowed = block->status.limits.seconds;
    double cpu_before = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    for (int i = 0; i < count; i++) {
        block->status.ticks++;
        starts[i] = wall_seconds();
        totals[i] = shark_solve(&boards[i], NULL);
    }
    starts[count] = wall_seconds();
    block->cpu_seconds = seconds_on(CLOCK_PROCESS_CPUTIME_ID) - cpu_before;

    for (int i = 0; i < count && block->reply.doubts == 0; i++) {
        block->board_seconds[i] = starts[i + 1] - starts[i];
        answer *core = &block->reply.core;
        core->total = player_solve(&boards[i], &core->trace);
        core->total_without_trace = totals[i];
        block->reply.boards = (uint64_t)i + 1;
        block->reply.doubts = totals[i] != core->total;
    }
}

static void answer_request(void) {
    run_steps(STDIN_FILENO);
    if (block->request.timed && block->reply.doubts == 0)
        time_steps(STDIN_FILENO);
    for (ptrdiff_t edge = 0; edge < counters_end - counters; edge++) {
        block->reply.edges[edge % COVER_EDGES] |= counters[edge] != 0;
        counters[edge] = 0;
    }
    profile_write();
    block->reply.finished = true;
}

static int serve(void) {
    block = mmap(NULL, sizeof *block, PROT_READ | PROT_WRITE, MAP_SHARED, SHARED_FILE, 0);
    if (block == MAP_FAILED) {
        fputs("The probe is for sharkfuzz to start.\n", stderr);
        return EXIT_FAILURE;
    }
    profile_write_on_crash();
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
    block->status.limits = (call_limits){INFINITY, INFINITY, CORE_MEMORY_MB};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value = {.tv_sec = seconds}}, NULL);
    run_steps(file);
    return EXIT_SUCCESS;
}

int main(int count, char **arguments) {
    if (count != 4)
        return serve();
    int first = (int)strtol(arguments[2], NULL, 10);
    int second = (int)strtol(arguments[3], NULL, 10);
    if (strcmp(arguments[1], "debug") == 0)
        return debug(first, second);
    run_search_process(first, (process_role)second);
    _exit(EXIT_SUCCESS);
}
