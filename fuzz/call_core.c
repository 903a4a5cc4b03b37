#include "call_core.h"

#include "guard.h"
#include "random.h"
#include "shark_board.h"
#include "sites/own_sites.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef SHARK_UNDER_MSAN
#include <sanitizer/msan_interface.h>
#endif

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer runtime's, and absent without it. */
__attribute__((weak)) void *__asan_get_report_address(void);
void __asan_on_error(void);
/* NOLINTEND(bugprone-reserved-identifier) */

/* Blocks of their own, so that ASan guards their ends. */
shark_trace *shark_trace_of_core;
static shark_board *board_of_core;

static call_status *running;

/* To ASan, a game that runs on past its last fish is an overflow of a block of ours. The call is
 * through a pointer, since ClusterFuzzLite refuses a direct one in a build without ASan. */
void __asan_on_error(void) { /* NOLINT(bugprone-reserved-identifier) */
    void *(*volatile report_address)(void) = __asan_get_report_address;
    uintptr_t end = (uintptr_t)shark_trace_of_core + sizeof(shark_trace);
    if (running && (uintptr_t)report_address() - end < sizeof(shark_meal))
        running->failure = FAILED_TRACE_OVERRUN;
}

void fill_leftovers(const shark_board *board, shark_board *out) {
    static uint8_t leftovers[2 * SHARK_MAX_CELLS];
    if (!leftovers[0]) {
        static const uint8_t contents[] = {1, 1, 1, 2, 3, 4, 5, 6, 0, 0, SHARK_MARK, UINT8_MAX};
        rng random = {0};
        for (size_t i = 0; i < sizeof leftovers; i++)
            leftovers[i] = contents[i ? rng_below(&random, sizeof contents) : 0];
    }
    size_t used = (size_t)board->side * board->side;
    size_t start = used + (size_t)shark_board_find_shark(board) * 7;
    for (size_t i = 1; i <= 4; i++)
        start = start * 11 + board->cells[used - i];
    out->side = board->side;
    memcpy(out->cells, board->cells, used);
    memcpy(out->cells + used, leftovers + start % SHARK_MAX_CELLS, SHARK_MAX_CELLS - used);
}

static void restart_clock(call_status *status, double seconds) {
    status->seconds_allowed = seconds;
    status->ticks++;
}

static double coarse_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* MSan does not see the writes of the builds that it did not instrument, and would accuse them. */
static int call_build(const core_call *how, shark_trace *trace) {
#ifdef SHARK_UNDER_MSAN
    if (!how->is_sanitized) {
        __msan_scoped_disable_interceptor_checks();
        int total = how->core(board_of_core, trace);
        __msan_scoped_enable_interceptor_checks();
        __msan_unpoison(shark_trace_of_core, sizeof(shark_trace));
        __msan_unpoison(&total, sizeof total);
        return total;
    }
#endif
    return how->core(board_of_core, trace);
}

static int call_once(const core_call *how, const shark_board *input, shark_trace *trace,
                     double seconds, answer *out) {
    *board_of_core = *input;
    bool reads_sites = how->readings && how->once == (trace != NULL);
    if (reads_sites)
        sites_begin_run(how->readings);
    restart_clock(how->status, seconds);
    int total = call_build(how, trace);
    if (reads_sites)
        sites_end_run(how->readings);
    if (memcmp(board_of_core, input, sizeof *input) != 0)
        out->changed_board = true;
    return total;
}

static void take_answer(const core_call *how, const shark_board *input, double seconds,
                        answer *out) {
    /* The trace starts as nonsense, so that a core that leaves part of it unwritten cannot pass. */
    memset(shark_trace_of_core, 0xFF, sizeof(shark_trace));
    out->changed_board = false;
    out->total = call_once(how, input, shark_trace_of_core, seconds, out);
    out->trace = *shark_trace_of_core;
    out->total_without_trace = how->once ? out->total : call_once(how, input, NULL, seconds, out);
}

bool call_core(core_call how, const shark_board *input, answer *out) {
    if (!board_of_core) {
        board_of_core = malloc(sizeof(shark_board));
        shark_trace_of_core = malloc(sizeof(shark_trace));
    }
    if (!board_of_core || !shark_trace_of_core) {
        perror("sharkfuzz");
        _Exit(EXIT_FAILURE);
    }
    call_status *status = how.status;
    running = status;
    guard_before_call();
    status->in_call = true;

    double start = coarse_seconds();
    take_answer(&how, input, status->limits.set_up_seconds, out);
    double end = coarse_seconds();
    /* If that was work that is done once, the same call is quick now. If not, it is a hang. */
    if (end - start > status->limits.seconds && compare_with_player(input, out) == AGREE)
        take_answer(&how, input, status->limits.seconds, out);

    /* A leak check can be slow, and is not the core's time. */
    restart_clock(status, INFINITY);
    status->failure = NO_FAILURE;
    *how.memory_kb += guard_memory_rise(end);
    long factor = how.is_sanitized ? SANITIZER_MEMORY_FACTOR : 1;
    if (*how.memory_kb / 1024 > factor * status->limits.memory_mb) {
        fprintf(stderr, "Out of memory: the core has held over %ld MB.\n",
                status->limits.memory_mb);
        status->failure = FAILED_MEMORY;
    } else if (guard_finds_leak(how.is_last)) {
        status->failure = FAILED_LEAK;
    }
    status->in_call = false;
    return status->failure == NO_FAILURE;
}
