#include "target/guard.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer runtime's, and absent without it. */
__attribute__((weak)) int __lsan_do_recoverable_leak_check(void);
__attribute__((weak)) int
__sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                          void (*)(const volatile void *));
/* NOLINTEND(bugprone-reserved-identifier) */

enum { EAGER_LEAK_CHECKS = 8 };

static _Thread_local long blocks_held;
static unsigned long calls_that_kept_blocks, calls_checked;

static void count_malloc(const volatile void *block, size_t size) {
    (void)block, (void)size;
    blocks_held++;
}

static void count_free(const volatile void *block) {
    (void)block;
    blocks_held--;
}

void give_up(void) {
    signal(SIGABRT, SIG_DFL);
    abort();
}

void guard_before_call(void) {
    static bool installed;
    if (!installed && __lsan_do_recoverable_leak_check)
        __sanitizer_install_malloc_and_free_hooks(count_malloc, count_free);
    installed = true;
    blocks_held = 0;
}

/* No call fills a gigabyte within one tick of the coarse clock, so the kernel is seldom asked. */
static bool has_held_over(long most_mb) {
    static struct timespec asked;
    struct timespec now;
    struct rusage usage;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    if (now.tv_nsec == asked.tv_nsec && now.tv_sec == asked.tv_sec)
        return false;
    asked = now;
    return getrusage(RUSAGE_SELF, &usage) == 0 && usage.ru_maxrss / 1024 > most_mb;
}

void guard_after_call(long most_mb, bool last, volatile bool *checking) {
    if (has_held_over(most_mb)) {
        fprintf(stderr, "The process has held over %ld MB.\n", most_mb);
        give_up();
    }
    calls_that_kept_blocks += blocks_held > 0;
    bool due =
        last || calls_checked < EAGER_LEAK_CHECKS || calls_that_kept_blocks >= 2 * calls_checked;
    if (calls_that_kept_blocks > calls_checked && due) {
        calls_checked = calls_that_kept_blocks;
        *checking = true;
        bool leaked = __lsan_do_recoverable_leak_check();
        *checking = false;
        if (leaked)
            give_up();
    }
}
