#include "call_core.h"

#include <stdatomic.h>
#include <sys/resource.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer runtime's, and absent without it. */
__attribute__((weak)) int __lsan_do_recoverable_leak_check(void);
__attribute__((weak)) int
__sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                          void (*)(const volatile void *));
/* NOLINTEND(bugprone-reserved-identifier) */

enum { EAGER_LEAK_CHECKS = 8 };

static _Thread_local long blocks_held;
static unsigned long calls_that_kept_blocks, calls_checked;

/* A core's other threads, or a call that frees one block and loses another, show only here. */
static atomic_long all_blocks_held;
static atomic_bool heap_has_changed;

static void count_blocks(int change) {
    blocks_held += change;
    atomic_fetch_add_explicit(&all_blocks_held, change, memory_order_relaxed);
    atomic_store_explicit(&heap_has_changed, true, memory_order_relaxed);
}

static void count_malloc(const volatile void *block, size_t size) {
    (void)block, (void)size;
    count_blocks(1);
}

static void count_free(const volatile void *block) {
    (void)block;
    count_blocks(-1);
}

void guard_before_call(void) {
    static bool installed;
    if (!installed && __lsan_do_recoverable_leak_check)
        __sanitizer_install_malloc_and_free_hooks(count_malloc, count_free);
    installed = true;
    blocks_held = 0;
}

/* No call fills a gigabyte within one tick of the coarse clock, so the kernel is seldom asked. */
static bool is_over_memory(const core_build *build, double coarse_time) {
    static double last_asked;
    static long last_peak;
    struct rusage usage;
    if (coarse_time != last_asked && getrusage(RUSAGE_SELF, &usage) == 0) {
        *build->memory_kb += usage.ru_maxrss - last_peak;
        last_peak = usage.ru_maxrss;
        last_asked = coarse_time;
    }
    return *build->memory_kb / 1024 >
           (build->is_sanitized ? SANITIZER_MEMORY_FACTOR : 1) * build->status->limits.memory_mb;
}

bool guard_saw_blocks_kept(void) {
    return blocks_held > 0;
}

static call_failure check_for_leak(void) {
    calls_checked = calls_that_kept_blocks;
    heap_has_changed = false;
    return __lsan_do_recoverable_leak_check() ? FAILED_LEAK : NO_FAILURE;
}

call_failure guard_after_call(const core_build *build, double coarse_time) {
    if (is_over_memory(build, coarse_time)) {
        fprintf(stderr, "Out of memory: the core has held over %ld MB.\n",
                build->status->limits.memory_mb);
        return FAILED_MEMORY;
    }
    calls_that_kept_blocks += guard_saw_blocks_kept();
    bool is_due = calls_checked < EAGER_LEAK_CHECKS || calls_that_kept_blocks >= 2 * calls_checked;
    return guard_saw_blocks_kept() && is_due ? check_for_leak() : NO_FAILURE;
}

bool passes_last_leak_check(call_status *status) {
    if (heap_has_changed && (all_blocks_held != 0 || calls_that_kept_blocks > 0))
        status->failure = check_for_leak();
    return status->failure == NO_FAILURE;
}
