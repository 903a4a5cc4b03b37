#include "driver/call_core.h"

#include "clock.h"
#include "driver/guard.h"
#include "random.h"
#include "shark_board.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer runtime's, and absent without it. */
__attribute__((weak)) void *__asan_get_report_address(void);
void __asan_on_error(void);
/* NOLINTEND(bugprone-reserved-identifier) */

/* Blocks of their own, so that ASan guards their ends. */
shark_trace *shark_trace_of_core;
static shark_board *board_of_core;

static call_status *running;

/* To ASan, a game that runs on past its last fish is an overflow of a block of ours. */
void __asan_on_error(void) { /* NOLINT(bugprone-reserved-identifier) */
    uintptr_t end = (uintptr_t)shark_trace_of_core + sizeof(shark_trace);
    if (running && (uintptr_t)__asan_get_report_address() - end < sizeof(shark_meal))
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

static int call_once(const core_call *how, const shark_board *input, shark_trace *trace,
                     double seconds, answer *out) {
    *board_of_core = *input;
    if (how->before_call)
        how->before_call();
    restart_clock(how->status, seconds);
    int total = how->core(board_of_core, trace);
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

void call_core(core_call how, const shark_board *input, answer *out) {
    if (!board_of_core) {
        board_of_core = malloc(sizeof(shark_board));
        shark_trace_of_core = malloc(sizeof(shark_trace));
    }
    if (!board_of_core || !shark_trace_of_core)
        abort();
    call_status *status = how.status;
    running = status;
    guard_before_call();
    status->in_call = true;

    double start = seconds_on(CLOCK_MONOTONIC_COARSE);
    take_answer(&how, input, status->limits.set_up_seconds, out);
    double end = seconds_on(CLOCK_MONOTONIC_COARSE);
    /* If that was work that is done once, the same call is quick now. If not, it is a hang. */
    if (end - start > status->limits.seconds && compare_with_player(input, out) == AGREE)
        take_answer(&how, input, status->limits.seconds, out);

    /* A leak check can be slow, and is not the core's time. */
    restart_clock(status, INFINITY);
    if (guard_memory_is_over(status->limits.memory_mb, end))
        status->failure = FAILED_MEMORY;
    else if (guard_finds_leak(how.is_last))
        status->failure = FAILED_LEAK;
    if (status->failure == FAILED_MEMORY || status->failure == FAILED_LEAK)
        abort();
    status->in_call = false;
}
