/* The sites in this program, which the linker gathers. Code that is not watched has none. */
#ifndef SHARK_SITES_H
#define SHARK_SITES_H

#include "search/numbers.h"

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's names for the section's ends */
__attribute__((weak)) extern site __start_shark_sites[], __stop_shark_sites[];

static inline site *own_sites(void) {
    return __start_shark_sites;
}

static inline size_t own_site_count(void) {
    size_t count = (size_t)(__stop_shark_sites - own_sites());
    return count < MOST_SITES ? count : MOST_SITES;
}

static inline void clear_own_sites(void) {
    for (site *at = own_sites(), *end = at + own_site_count(); at != end; at++)
        at->first = at->second = at->kind == SHARK_SITE_COUNT ? 0 : UNSEEN;
}

static inline void copy_own_sites(site_list *out) {
    out->count = own_site_count();
    for (size_t i = 0; i < out->count; i++)
        out->sites[i] = own_sites()[i];
}

#endif
