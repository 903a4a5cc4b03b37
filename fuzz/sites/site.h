/* Through sites, the code under test shows its own numbers to the search.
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

/* Each kind keeps these numbers. */
typedef enum {
    SITE_RANGE,      /* It keeps a value's most, and its least negated. */
    SITE_INDEX,      /* It does the same for an index into an array. */
    SITE_DIFFERENCE, /* It does the same for one side of a comparison less the other. */
    SITE_POINTER,    /* It keeps the most elements that a pointer has stepped along. */
    SITE_RING,       /* It keeps the most entries that waited behind the one that was read. */
    SITE_EQUALITY, /* It keeps its sides' least distance negated, and their most equal low bits. */
    SITE_COUNT,    /* It counts how often a comparison was true, and how often false. */
    SITE_LANES,    /* It keeps the largest of lanes 0, 4, 8..., of 1, 5, 9..., and so on. */
    SITE_LOOP, /* It keeps the last round that was unlike the one before, and the most rounds. */
    SITE_ENTRY /* It keeps none, and reports which entries of a table are read. */
} site_kind;

typedef enum { RISING_LANES, FALLING_LANES, SIGNED_LANES, FLOAT_LANES } lane_type;

enum { SITE_NUMBERS = 4, MOST_SITES = 4096, LONGEST_VECTOR = 64, LONGEST_LABEL = 320 };

/* A number has this value where its site did not run. */
#define NO_VALUE (-INFINITY)

/* A site tells this many rows of an array of rings apart. */
enum { RING_ROWS = 4 };

typedef struct {
    int64_t array, last_written; /* These addresses count elements. */
    int64_t in_a_row, waiting;   /* So many entries were written, and so many are not yet read. */
} ring_state;

typedef struct {
    /* harness/sites/emit.c writes these six, in this order. */
    double limit;  /* This is the least value that does not fit, a comparison's constant, or 0. */
    uint64_t gate; /* Unless these bits are open, its function runs a copy with no sites. */
    /* It is "" or "FILE:LINE", with a tab and a name if the user chose the limit. */
    const char *label;
    int kind;
    int wraps;       /* The array of a SITE_RING is known to be used as a ring. */
    int only_points; /* Its address may lie just past the array, since it is not used there. */

    /* These are volatile, or the optimizer would hold them all in registers. */
    volatile int enabled;
    volatile double numbers[SITE_NUMBERS];
    volatile union {
        struct {
            int64_t rounds, changes_before_round, changes_in_last_round;
        } loop;
        struct {
            int64_t last, first; /* These addresses count elements. */
        } pointer;
        ring_state rings[RING_ROWS];
    } state;
} site;

/* A run enables one site by its index, or else these. */
enum { NO_SITE = -1, EVERY_SITE = -2, BRANCH_SITES = -3 };

/* This is one entry of a table, as read by one load. Centipede calls that a data-flow feature. Each
 * outcome of a comparison is an entry too. */
typedef struct {
    uint32_t tag;         /* It is 0 while the slot is free. */
    uint16_t site;        /* This site read it. */
    uint16_t value;       /* This is a digest of what it read. */
    uint32_t runs;        /* This many runs have read it, */
    uint32_t full_checks; /* this many of them with every site, */
    uint32_t last_run;    /* and this one last. */
} table_entry;

enum { ENTRY_SLOTS = 1 << 19, MOST_NEW_ENTRIES = 8 };

/* This is what one run leaves in the sites. It may be shared between processes, so the pointers in
 * `sites` are not to be followed. It is large: allocate it zeroed. */
typedef struct {
    int enabled_sites; /* Set this before a run. */

    /* The run sets these. */
    size_t site_count; /* The code has this many, and only the first MOST_SITES are read. */
    site sites[MOST_SITES];
    unsigned new_count;                     /* No earlier run had read this many entries, */
    unsigned new_entries[MOST_NEW_ENTRIES]; /* and these slots have the last of them. */

    /* These are kept from run to run. */
    uint32_t run, full_checks;
    char labels[MOST_SITES][LONGEST_LABEL];
    bool reads_scratch[MOST_SITES]; /* One address has given it two values, so that is no table. */
    table_entry entries[ENTRY_SLOTS];
} site_readings;

static inline int sites_read(const site_readings *readings) {
    return readings->site_count < MOST_SITES ? (int)readings->site_count : MOST_SITES;
}

/* own_sites.c defines the hooks' globals. */
extern site_readings *shark_readings;
extern site *shark_first_site;
extern uint64_t shark_open_gates;
extern volatile int shark_counting_changes;
/* It counts stores that change memory, in an enabled loop. */
extern volatile int64_t shark_changes;
extern char shark_vector[LONGEST_VECTOR];

/* ---- own_sites.c has the sites of this program, which the linker gathers. Only an instrumented
 * build has any. */

/* Clears and enables the sites that readings->enabled_sites names. */
void sites_begin_run(site_readings *readings);

/* Copies them to `readings`, and disables them. */
void sites_end_run(site_readings *readings);

/* Notes that the site has read that value under that key. */
void shark_record_entry(site *at, uint64_t key, uint64_t value);

/* ---- readings.c says what a site's numbers mean to the search. */

/* Returns one of its numbers, or NO_VALUE. The two counts of a comparison are followed by their
 * averages over the game's searches. */
double read_site(const site *at, int which, int meals);

/* This says whether the code shows a limit that a number is heading for. */
typedef struct {
    enum {
        NO_LIMIT,     /* There is none, or it is well behind. */
        UNKNOWN_WAY,  /* The code shows nothing to measure the way by. */
        APPROACHING,  /* `share` of the way is done. */
        ONE_SHORT,    /* The last index of a full array is so. */
        JUST_REACHED, /* It may be just past it, and have spoiled nothing yet. */
        OVERRUN,      /* A ring has lost entries. */
    } stage;
    double share;
    /* This much of the way is left, in the number's own units; or 0 if that is not known. */
    double left;
    bool of_rounds; /* The limit is a loop's rounds in that run, which may not be a fixed number. */
} nearness;

nearness nearness_to_limit(const site *at, int which, double value);

#endif
