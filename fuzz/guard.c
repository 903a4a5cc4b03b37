#include "guard.h"

#include <stdatomic.h>
#include <stddef.h>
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
long guard_memory_rise(double coarse_time) {
    static double last_asked;
    static long last_peak;
    struct rusage usage;
    if (coarse_time == last_asked || getrusage(RUSAGE_SELF, &usage) != 0)
        return 0;
    last_asked = coarse_time;
    long rise = usage.ru_maxrss - last_peak;
    last_peak = usage.ru_maxrss;
    return rise;
}

bool guard_saw_blocks_kept(void) {
    return blocks_held > 0;
}

static bool check_for_leak(void) {
    calls_checked = calls_that_kept_blocks;
    heap_has_changed = false;
    return __lsan_do_recoverable_leak_check() != 0;
}

bool guard_finds_leak(void) {
    if (!guard_saw_blocks_kept())
        return false;
    calls_that_kept_blocks++;
    bool due = calls_checked < EAGER_LEAK_CHECKS || calls_that_kept_blocks >= 2 * calls_checked;
    return due && check_for_leak();
}

bool guard_finds_last_leak(void) {
    return heap_has_changed && (all_blocks_held != 0 || calls_that_kept_blocks > 0) &&
           check_for_leak();
}
