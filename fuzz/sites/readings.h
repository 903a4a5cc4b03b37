/* What one run leaves in the sites, in memory that the search shares with the code under test. */
#ifndef SHARK_READINGS_H
#define SHARK_READINGS_H

#include "sites/hooks.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct shark_site site;

enum { MOST_SITES = 4096, MOST_NUMBERS = MOST_SITES * SHARK_SITE_NUMBERS };

/* Which sites are enabled for a run, if not just one. */
enum { NO_SITE = -1, EVERY_SITE = -2, TABLE_SITES = -3 };

/* What a number reads where its site did not run. */
#define NO_VALUE (-INFINITY)

/* One entry of a table, as read by one load: what Centipede calls a data-flow feature. */
typedef struct {
    uint32_t tag;      /* 0 while the slot is free */
    uint16_t site;     /* that read it */
    uint16_t value;    /* a digest of what it read */
    uint32_t runs;     /* that have read it */
    uint32_t last_run; /* of those */
} table_entry;

enum { ENTRY_SLOTS = 1 << 19, NO_ENTRY = -1 };

typedef struct {
    /* Set before a run. */
    int focus;          /* a site's index, or one of the values above */
    bool without_trace; /* the call to read is the one that is given no trace */

    /* Set by the run. */
    size_t site_count; /* in the code; only the first MOST_SITES are read */
    site sites[MOST_SITES];
    int new_entry; /* the slot of the last entry that no earlier run had read, or NO_ENTRY */

    /* Kept from run to run. */
    uint32_t run;
    bool reads_scratch[MOST_SITES]; /* one address has given it two values, so that is no table */
    table_entry entries[ENTRY_SLOTS];
} site_readings;

static inline int sites_read(const site_readings *readings) {
    return readings->site_count < MOST_SITES ? (int)readings->site_count : MOST_SITES;
}

/* A count is read twice: for the whole game, and for each of its searches. */
void read_site(const site *at, int meals, double out[SHARK_SITE_NUMBERS]);

/* Whether the code shows a limit that number `which` of this reading is heading for. */
typedef struct {
    enum {
        NO_LIMIT,     /* or one that is well behind */
        UNKNOWN_WAY,  /* the code shows nothing to measure the way by */
        APPROACHING,  /* `share` of the way is done */
        ONE_SHORT,    /* as the last index of a full array is */
        JUST_REACHED, /* or only just passed, which may have spoiled nothing yet */
    } stage;
    double share;
    double left;    /* of the way, in the number's own units; or 0 if that is not known */
    bool of_rounds; /* the limit is a loop's rounds in that run, which may not be a fixed number */
} nearness;

nearness nearness_to_limit(const site *at, int which, double value);

#endif
