/* The sites in this program, which the linker gathers. Code that is not watched has none. */
#ifndef SHARK_SITES_H
#define SHARK_SITES_H

#include "search/numbers.h"
#include "shark.h"

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's names for the section's ends */
__attribute__((weak)) extern site __start_shark_sites[], __stop_shark_sites[];

/* Sites slow a core down even asleep, so they are in a second copy of it, with a state of its own.
 */
__attribute__((weak)) int shark_solve_watched(const shark_board *board, shark_trace *trace);

static inline site *own_sites(void) {
    return __start_shark_sites;
}

static inline size_t own_site_count(void) {
    size_t count = (size_t)(__stop_shark_sites - own_sites());
    return count < MOST_SITES ? count : MOST_SITES;
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizer runtime's */
__attribute__((weak)) void *__asan_region_is_poisoned(void *start, size_t size);

/* The compiler cannot know where a pointer's array ends, but ASan does. */
static inline void learn_pointers_limit(site *at) {
    enum { LARGEST_ARRAY = 1 << 20, NONE_FOUND = -1 };
    if (at->limit != 0 || at->second == UNSEEN || !__asan_region_is_poisoned)
        return;
    char *lowest = (char *)(uintptr_t)-at->second; /* NOLINT(performance-no-int-to-ptr) */
    char *end = __asan_region_is_poisoned(lowest, LARGEST_ARRAY);
    at->limit = end && end > lowest ? end - lowest : NONE_FOUND;
}

/* Clears and wakes the sites in `focus`, and puts the others to sleep. */
static inline void wake_own_sites(int focus) {
    for (int i = 0, count = (int)own_site_count(); i < count; i++) {
        site *at = &own_sites()[i];
        if (at->kind == SHARK_SITE_POINTER && at->awake)
            learn_pointers_limit(at);
        at->awake = focus == EVERY_SITE || focus == i;
        at->first = at->second = at->kind == SHARK_SITE_COUNT ? 0 : UNSEEN;
    }
}

static inline void copy_own_sites(site_list *out) {
    out->count = own_site_count();
    for (size_t i = 0; i < out->count; i++)
        out->sites[i] = own_sites()[i];
}

#endif
