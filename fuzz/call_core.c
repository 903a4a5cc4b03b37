#include "call_core.h"

#include "random.h"

#include <alloca.h>
#include <sys/resource.h>
#include <time.h>

#ifdef SHARK_UNDER_MSAN
#include <sanitizer/msan_interface.h>
#define WITHOUT_SHADOW __attribute__((disable_sanitizer_instrumentation))
#else
#define WITHOUT_SHADOW
#endif

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer runtime's, and absent without it. */
__attribute__((weak)) void *__asan_get_report_address(void);
void __asan_on_error(void);
/* NOLINTEND(bugprone-reserved-identifier) */

/* These are heap blocks of their own, so that ASan guards their ends. */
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

void fill_unused_cells(const shark_board *board, shark_board *out) {
    static uint8_t garbage[2 * SHARK_MAX_CELLS];
    if (!garbage[0]) {
        static const uint8_t contents[] = {1, 1, 1, 2, 3, 4, 5, 6, 0, 0, SHARK_MARK, UINT8_MAX};
        rng random = {0};
        for (size_t i = 0; i < sizeof garbage; i++)
            garbage[i] = contents[i ? rng_below(&random, sizeof contents) : 0];
    }
    size_t used = (size_t)board->side * board->side;
    size_t start = used + (size_t)shark_board_find_shark(board) * 7;
    for (size_t i = 1; i <= 4; i++)
        start = start * 11 + board->cells[used - i];
    out->side = board->side;
    memcpy(out->cells, board->cells, used);
    memcpy(out->cells + used, garbage + start % SHARK_MAX_CELLS, SHARK_MAX_CELLS - used);
}

static void restart_watchdog(call_status *status, double seconds) {
    status->seconds_allowed = seconds;
    status->ticks++;
}

static double read_clock(bool is_exact) {
    struct timespec time;
    clock_gettime(is_exact ? CLOCK_MONOTONIC : CLOCK_MONOTONIC_COARSE, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Returns the bytes by which this process's stack is larger than that of a shipping build. */
static size_t spare_stack(void) {
    static const rlim_t shipping = (rlim_t)SHIPPING_STACK_MB << 20;
    static struct rlimit stack;
    if (stack.rlim_cur == 0)
        getrlimit(RLIMIT_STACK, &stack);
    bool has_spare = stack.rlim_cur > shipping && stack.rlim_cur != RLIM_INFINITY;
    return has_spare ? stack.rlim_cur - shipping : 0;
}

/* All builds in a target share one stack, so a shipping build starts near the end of it. */
WITHOUT_SHADOW __attribute__((noinline)) static int call_on_its_stack(const core_build *build,
                                                                      shark_trace *trace) {
    volatile char *skipped = alloca(1 + (build->ships ? spare_stack() : 0));
    *skipped = 0;
    int total = build->solve(board_of_core, trace);
    *skipped = 1;
    return total;
}

/* MSan does not see the writes of the builds that it did not instrument, and would accuse them. */
static int call_build(const core_build *build, shark_trace *trace) {
#ifdef SHARK_UNDER_MSAN
    if (build->is_sanitized)
        return build->solve(board_of_core, trace);
    __msan_scoped_disable_interceptor_checks();
    int total = call_on_its_stack(build, trace);
    __msan_scoped_enable_interceptor_checks();
    __msan_unpoison(shark_trace_of_core, sizeof(shark_trace));
    __msan_unpoison(&total, sizeof total);
    return total;
#else
    return call_on_its_stack(build, trace);
#endif
}

/* Calls the core one time. `trace` may be NULL. */
static void call_and_record(const core_build *build, const shark_board *input, shark_trace *trace,
                            bool reads_sites, answer *out) {
    call_status *status = build->status;
    *board_of_core = *input;
    /* The trace starts as nonsense, so that a core that leaves part of it unwritten cannot pass. */
    if (trace)
        memset(trace, 0xFF, sizeof *trace);
    if (reads_sites)
        sites_begin_run(build->readings);
    restart_watchdog(status,
                     status->is_retry ? status->limits.seconds : status->limits.set_up_seconds);
    double start = read_clock(status->limits.is_timed);
    int total = call_build(build, trace);
    status->seconds = read_clock(status->limits.is_timed) - start;
    if (reads_sites)
        sites_end_run(build->readings);

    out->changed_board |= memcmp(board_of_core, input, sizeof *input) != 0;
    out->total_without_trace = total;
    if (trace || out->lacks_trace)
        out->total = total;
    if (trace)
        out->trace = *trace;
}

/* A slow call is made again. If it was only setting the core up, it is quick now. If it was not,
 * the watchdog ends it as a hang. */
static void call_and_retry(const core_build *build, const shark_board *input, shark_trace *trace,
                           bool reads_sites, answer *out) {
    call_status *status = build->status;
    status->is_retry = false;
    call_and_record(build, input, trace, reads_sites, out);
    if (status->seconds > status->limits.seconds && compare_with_fast_solver(input, out) == AGREE) {
        status->is_retry = true;
        call_and_record(build, input, trace, reads_sites, out);
    }
}

bool call_core(const core_build *build, call_style style, const shark_board *board, answer *out) {
    if (!board_of_core) {
        board_of_core = malloc(sizeof(shark_board));
        shark_trace_of_core = malloc(sizeof(shark_trace));
    }
    if (!board_of_core || !shark_trace_of_core) {
        perror("sharkfuzz");
        _Exit(EXIT_FAILURE);
    }
    call_status *status = running = build->status;
    shark_board input;
    fill_unused_cells(board, &input);
    size_t used = (size_t)input.side * input.side;
    if (status->limits.zero_unused)
        memset(input.cells + used, 0, SHARK_MAX_CELLS - used);
    status->board = input;
    status->ships = build->ships;
    guard_before_call();
    status->in_call = true;

    out->changed_board = false;
    out->lacks_trace = style == WITHOUT_TRACE;
    out->trace.count = 0;
    bool has_sites = build->readings != NULL;
    if (style != WITHOUT_TRACE)
        call_and_retry(build, &input, shark_trace_of_core, has_sites && style == WITH_TRACE, out);
    if (style != WITH_TRACE)
        call_and_retry(build, &input, NULL, has_sites, out);

    /* A leak check can be slow, and is not the core's time. */
    restart_watchdog(status, INFINITY);
    status->failure = guard_after_call(build, read_clock(false));
    status->in_call = false;
    return status->failure == NO_FAILURE;
}
