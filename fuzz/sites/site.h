/* Sites: how the code under test shows its own numbers to the search.
 *
 * Edge coverage says nothing of a counter that is about to wrap, or of a queue that is nearly full.
 * So one build has a site beside each place that handles a number, as PerfFuzz, FuzzFactory and
 * IJON have. harness/sites/ places them, with calls of the hooks in hooks.c. Each site keeps up to
 * four numbers, where higher is rarer, and the search climbs on them. */
#ifndef SHARK_SITE_H
#define SHARK_SITE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What each keeps, number by number. */
typedef enum {
    SITE_RANGE,      /* a value's most, and its least negated */
    SITE_INDEX,      /* the same, of an index into an array */
    SITE_DIFFERENCE, /* the same, of one side of a comparison less the other */
    SITE_POINTER,    /* the most elements that a pointer has been stepped along */
    SITE_RING,       /* the most entries that were waiting behind the one that was read */
    SITE_EQUALITY,   /* its sides' least distance negated; the most low bits that they share */
    SITE_COUNT,      /* how often a comparison was true, and how often false */
    SITE_LANES,      /* the largest of a vector's lanes 0, 4, 8...; of 1, 5, 9...; and so on */
    SITE_LOOP,       /* the last round that was unlike the one before it; the most rounds */
    SITE_ENTRY       /* nothing: it reports which entries of a table are read */
} site_kind;

typedef enum { RISING_LANES, FALLING_LANES, SIGNED_LANES, FLOAT_LANES } lane_type;

enum { SITE_NUMBERS = 4, MOST_SITES = 4096, LONGEST_VECTOR = 64, LONGEST_LABEL = 320 };

/* What a number reads where its site did not run. */
#define NO_VALUE (-INFINITY)

typedef struct {
    int64_t array, last_written; /* addresses, counted in elements */
    int64_t in_a_row, waiting;   /* entries that were written; those of them not yet read */
} ring_state;

typedef struct {
    /* harness/sites/emit.c writes these five, in this order. */
    double limit;      /* the least value that does not fit, or a comparison's constant; or 0 */
    uint64_t gate;     /* unless these bits are open, its function runs a copy that has no sites */
    const char *label; /* "FILE:LINE", and a tab and a name if the user chose the limit; or "" */
    int kind;
    int wraps; /* the array of a SITE_RING is known to be used as a ring */

    /* Volatile, or the optimizer would hold them all in registers. */
    volatile int enabled;
    volatile double numbers[SITE_NUMBERS];
    volatile union {
        struct {
            int64_t rounds, changes_before_round, changes_in_last_round;
        } loop;
        struct {
            int64_t last, first; /* addresses, counted in elements */
        } pointer;
        ring_state ring;
    } state;
} site;

/* Which sites are enabled for a run, if not just one. */
enum { NO_SITE = -1, EVERY_SITE = -2, TABLE_SITES = -3 };

/* One entry of a table, as read by one load: what Centipede calls a data-flow feature. */
typedef struct {
    uint32_t tag;      /* 0 while the slot is free */
    uint16_t site;     /* that read it */
    uint16_t value;    /* a digest of what it read */
    uint32_t runs;     /* that have read it */
    uint32_t last_run; /* of those */
} table_entry;

enum { ENTRY_SLOTS = 1 << 19, NO_ENTRY = -1 };

/* What one run leaves in the sites. It may be shared between processes, so the pointers in `sites`
 * are not to be followed. Large: allocate it zeroed. */
typedef struct {
    int focus; /* set before a run: a site's index, or one of the values above */

    /* Set by the run. */
    size_t site_count; /* in the code; only the first MOST_SITES are read */
    site sites[MOST_SITES];
    int new_entry; /* the slot of the last entry that no earlier run had read, or NO_ENTRY */

    /* Kept from run to run. */
    uint32_t run;
    char labels[MOST_SITES][LONGEST_LABEL];
    bool reads_scratch[MOST_SITES]; /* one address has given it two values, so that is no table */
    table_entry entries[ENTRY_SLOTS];
} site_readings;

static inline int sites_read(const site_readings *readings) {
    return readings->site_count < MOST_SITES ? (int)readings->site_count : MOST_SITES;
}

/* The hooks' globals, which own_sites.c defines. */
extern site_readings *shark_readings;
extern site *shark_first_site;
extern uint64_t shark_open_gates;
extern volatile int shark_counting_changes;
extern volatile int64_t shark_changes; /* stores that changed memory, while a loop is enabled */
extern char shark_vector[LONGEST_VECTOR];

#endif
