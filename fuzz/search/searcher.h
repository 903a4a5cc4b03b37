/* The search's state, and the one way in which it runs a board on the code under test. */
#ifndef SHARK_SEARCHER_H
#define SHARK_SEARCHER_H

#include "random.h"
#include "records.h"
#include "search/finds.h"
#include "search/knobs.h"

/* What has been spent on one goal. */
typedef struct {
    double climbed;     /* seconds in all */
    double stalled;     /* those of them since its record last rose */
    double stalled_at;  /* the record then */
    bool noted;         /* `noted_value` is set */
    double noted_value; /* its record when that last counted as a discovery */
    double small_loss;  /* of an edit, or 0 until there has been a loss */
} goal_effort;

/* A board that was the first to read an entry of a table. */
typedef struct {
    int slot;
    shark_board board;
} entry_board;

/* What the search has learned. It holds no pointer, so that searchers in several processes can take
 * turns with it. Large: allocate it zeroed. */
typedef struct {
    rng random;
    records best;
    goal_effort efforts[MOST_GOALS];
    uint64_t offers_reviewed; /* the records that later offers set are not posted yet */
    uint64_t finds_position;
    volatile uint64_t discoveries; /* new entries, and notable rises of records */

    uint64_t pooled;
    shark_board pool[POOL_BOARDS];

    int entry_board_count;
    entry_board entry_boards[ENTRY_BOARDS];
    double seconds_without_entry; /* of exploring tables */
} search_state;

enum { STOP_SEARCHING = -1 };

/* The search on one build of a core or a program. */
typedef struct {
    search_state *state;
    searcher_kind kind;
    int id; /* from 0, unlike that of any other searcher with the same `finds` */

    /* Runs and checks a board. Returns its number of meals, or STOP_SEARCHING. With no `run`, the
     * searcher can only climb on measures. */
    int (*run)(const shark_board *board, void *context);
    void *context;
    site_readings *readings; /* which `run` obeys and fills; or NULL */
    find_queue *finds;
    double (*clock)(void); /* NULL counts boards instead, which makes the search repeatable */

    /* These start at zero. */
    bool stopped;
    uint64_t boards, finds_position;
    uint64_t imported; /* the boards among those that were others' finds */
    double seconds[STRATEGIES];
    double due[STRATEGIES]; /* each one's seconds over its share; the least goes next */
} searcher;

typedef enum {
    UNRELATED, /* to any record's board, so that a tie means something */
    DERIVED,
    IMPORTED /* a seed, or another searcher's find */
} origin;

/* Runs a board with at least the sites in `focus` enabled, and keeps it if it sets a record of a
 * number or reads a new entry. Returns the number of meals. */
int searcher_run(searcher *self, const shark_board *board, int focus, origin from);

/* The same in a climb on the number `goal`, which decides whether the call has a trace. */
int searcher_run_for(searcher *self, const shark_board *board, int goal, int focus);

double searcher_time(const searcher *self);

#endif
