#include "call_core.h"

#include "guard.h"
#include "random.h"
#include "shark_board.h"
#include "sites/own_sites.h"

#include <alloca.h>
#include <stdlib.h>
#include <string.h>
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

/* The bytes by which this process's stack is larger than that of a build that ships. */
static size_t spare_stack(void) {
    static const rlim_t shipping = (rlim_t)SHIPPING_STACK_MB << 20;
    static struct rlimit stack;
    if (stack.rlim_cur == 0)
        getrlimit(RLIMIT_STACK, &stack);
    bool has_spare = stack.rlim_cur > shipping && stack.rlim_cur != RLIM_INFINITY;
    return has_spare ? stack.rlim_cur - shipping : 0;
}

/* All builds in a target share one stack, so one that ships starts near the end of it. */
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

typedef struct {
    const core_build *build;
    const shark_board *input;
    shark_trace *trace; /* or NULL */
    bool reads_sites;
} call;

static void take_answer(call next, double seconds, answer *out) {
    *board_of_core = *next.input;
    /* The trace starts as nonsense, so that a core that leaves part of it unwritten cannot pass. */
    if (next.trace)
        memset(next.trace, 0xFF, sizeof *next.trace);
    if (next.reads_sites)
        sites_begin_run(next.build->readings);
    restart_clock(next.build->status, seconds);
    int total = call_build(next.build, next.trace);
    if (next.reads_sites)
        sites_end_run(next.build->readings);

    out->changed_board |= memcmp(board_of_core, next.input, sizeof *next.input) != 0;
    out->total_without_trace = total;
    if (next.trace || out->lacks_trace)
        out->total = total;
    if (next.trace)
        out->trace = *next.trace;
}

/* If a slow call did work that is done once, the same call is quick now. If not, it is a hang. */
static void call_within_limits(call next, answer *out) {
    call_status *status = next.build->status;
    status->is_made_again = false;
    double start = coarse_seconds();
    take_answer(next, status->limits.set_up_seconds, out);
    if (coarse_seconds() - start > status->limits.seconds &&
        compare_with_player(next.input, out) == AGREE) {
        status->is_made_again = true;
        take_answer(next, status->limits.seconds, out);
    }
}

static bool is_over_memory(const core_build *build) {
    long limit_mb = build->status->limits.memory_mb;
    *build->memory_kb += guard_memory_rise(coarse_seconds());
    if (*build->memory_kb / 1024 <= (build->is_sanitized ? SANITIZER_MEMORY_FACTOR : 1) * limit_mb)
        return false;
    fprintf(stderr, "Out of memory: the core has held over %ld MB.\n", limit_mb);
    return true;
}

static void begin_calls(const core_build *build, const shark_board *input) {
    if (!board_of_core) {
        board_of_core = malloc(sizeof(shark_board));
        shark_trace_of_core = malloc(sizeof(shark_trace));
    }
    if (!board_of_core || !shark_trace_of_core) {
        perror("sharkfuzz");
        _Exit(EXIT_FAILURE);
    }
    running = build->status;
    running->board = *input;
    running->ships = build->ships;
    guard_before_call();
    running->in_call = true;
}

bool call_core(const core_build *build, call_style style, const shark_board *input, answer *out) {
    call_status *status = build->status;
    begin_calls(build, input);
    out->changed_board = false;
    out->lacks_trace = style == WITHOUT_TRACE;
    out->trace.count = 0;
    bool has_sites = build->readings != NULL;
    if (style != WITHOUT_TRACE)
        call_within_limits(
            (call){build, input, shark_trace_of_core, has_sites && style == WITH_TRACE}, out);
    if (style != WITH_TRACE)
        call_within_limits((call){build, input, NULL, has_sites}, out);

    /* A leak check can be slow, and is not the core's time. */
    restart_clock(status, INFINITY);
    status->failure = NO_FAILURE;
    if (is_over_memory(build))
        status->failure = FAILED_MEMORY;
    else if (guard_finds_leak())
        status->failure = FAILED_LEAK;
    status->in_call = false;
    return status->failure == NO_FAILURE;
}

bool finish_calls(call_status *status) {
    if (guard_finds_last_leak())
        status->failure = FAILED_LEAK;
    return status->failure == NO_FAILURE;
}
