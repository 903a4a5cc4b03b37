/* The search: the one source of new boards, for both engines and for `hunt`.
 *
 * An engine's mutations seldom build a corridor of 250 steps, or drive a counter until it wraps. So
 * the search anneals boards on goals: measures of the game, and numbers inside the code under test.
 * It has two calls. Its driver asks for a board, runs it, and tells it what the run measured. It
 * runs no code under test and reads no clock, and no move knows of any fault. */
#ifndef SHARK_SEARCH_H
#define SHARK_SEARCH_H

#include "search/climb.h"
#include "search/goals.h"
#include "search/mutations.h"
#include "search/tables.h"

typedef enum {
    FROM_ELSEWHERE, /* a seed, or an input that the engine made */
    AT_RANDOM,
    AS_RANDOM_MAZE,
    DERIVED /* from another board, or constructed */
} origin;

/* A board, and how to run it. */
typedef struct {
    shark_board board;
    origin from;
    int focus;          /* the sites to read. NO_SITE asks for a build that has none. */
    bool without_trace; /* it is for the call that gets no trace, which may take another path */
    int repeats;        /* further calls on the same board */
    bool is_record;     /* of a measure, within a climb */
} proposal;

/* Such a board is to run on every build, and only such a board is kept as a record. */
static inline bool is_full_check(const proposal *run) {
    return run->focus == EVERY_SITE;
}

typedef struct {
    int meals;
    double seconds; /* that the run took, by a clock or by an estimate */
} measurement;

typedef enum {
    RANDOM_BOARDS, /* in bulk, on the builds that ship */
    FULL_CHECKS,   /* of random boards and of mutants */
    MUTANTS,       /* of the boards that hold records */
    CONSTRUCTION,  /* of corridors and fans, which no chain of small edits reaches */
    MEASURE_CLIMB,
    NUMBER_CLIMB,
    TABLE_WALK,
    STRATEGIES
} strategy;

enum { POOL_BOARDS = 512 };

/* What the search has learned, and what it is doing. It holds no pointer, so that AFL++ can ask in
 * one process and tell in another. Large: allocate it zeroed, and seed `random`. */
typedef struct {
    rng random;
    goal_table goals;
    table_walk tables;
    uint64_t pooled;
    shark_board pool[POOL_BOARDS]; /* recent boards, as parents */
    volatile uint64_t discoveries; /* new entries of tables, and notable rises of records */
    int opening_boards;            /* proposed so far */

    double due[STRATEGIES]; /* each one's seconds over its share; the least goes next */
    strategy doing;
    double seconds_left; /* of this turn of it */
    double run_seconds;  /* of the last run */
    int maker, side;     /* of this turn's random boards */
    shark_board built;   /* what this turn has constructed */
    climb climb;
} search_memory;

/* The search as one process sees it. */
typedef struct {
    search_memory *memory;
    const site_readings
        *readings;          /* which each run fills; or NULL without a build that has sites */
    shared_records *shared; /* with the other jobs */
    bool skips_opening;     /* since each board gets a process of its own */
} search;

/* Whether it has proposed nothing yet but the boards of opening.h. */
static inline bool search_is_opening(const search_memory *self) {
    return self->due[RANDOM_BOARDS] == 0;
}

proposal search_ask(search self);

/* Whether a step that has run, and is not told yet, went further than any board before it: on its
 * climb's goal, or to a new entry of a table. */
bool search_sets_record(search self, const proposal *run, int meals);

/* After a proposal has failed, since the rest of its turn would likely fail in the same way. */
void search_end_turn(search_memory *self);

/* `run` is the last proposal, or a board from elsewhere that has had a full check. A proposal that
 * could not be run need not be told. */
void search_tell(search self, const proposal *run, measurement result);

#endif
