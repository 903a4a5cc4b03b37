/* The numbers inside the code under test, as the search reads them. Higher is always rarer. */
#ifndef SHARK_NUMBERS_H
#define SHARK_NUMBERS_H

#include "search/site.h"

#include <limits.h>
#include <stddef.h>

typedef struct shark_site site;

enum { MOST_SITES = 2048, NUMBERS_PER_SITE = 4, MOST_NUMBERS = MOST_SITES * NUMBERS_PER_SITE };

/* Which sites are awake for a run, if not just one. */
enum { NO_SITE = -1, EVERY_SITE = -2 };

/* What a number reads where its site did not run. */
#define UNSEEN LLONG_MIN

/* A copy of the sites, for another process to read. */
typedef struct {
    size_t count;
    int focus; /* what a solution is asked to wake */
    site sites[MOST_SITES];
} site_list;

/* A count is read twice: for the call, and for each of its searches. */
static inline void read_site(const site *at, double per_search, long long out[NUMBERS_PER_SITE]) {
    out[0] = at->first;
    out[1] = at->second;
    out[2] = out[3] = UNSEEN;
    if (at->kind == SHARK_SITE_COUNT) {
        out[0] = at->first ? at->first : UNSEEN;
        out[1] = at->second ? at->second : UNSEEN;
        out[2] = at->first ? (long long)((double)at->first * per_search) : UNSEEN;
        out[3] = at->second ? (long long)((double)at->second * per_search) : UNSEEN;
    } else if (at->kind == SHARK_SITE_POINTER) {
        out[0] = at->first == UNSEEN ? UNSEEN : at->first + at->second;
        out[1] = UNSEEN;
    }
}

/* From 0 to 1: how much of the way to its site's limit number `which` has come. It is 0 if there
 * is no limit, or if the limit is well behind. */
double nearness_to_limit(const site *at, int which, long long value);

#endif
