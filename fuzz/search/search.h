#ifndef SHARK_SEARCH_H
#define SHARK_SEARCH_H

#include "search/moves.h"
#include "search/records.h"

#include <stdatomic.h>

/* ---- climb.c: a climb anneals one board on one goal, an edit at a time. */

typedef struct {
    shark_board board;
    double value; /* This is the goal's own number, which the score may adjust. */
    double score;
} position;

typedef struct {
    bool is_under_way, has_score;
    int goal;
    bool bends_corridor;
    double heat; /* The temperature is this much for each second that is left. */

    double cost_of_meal; /* Each meal takes this much off the score. */

    measure beyond_limit;
    /* A unit of that measure adds this much, which is 0 until it is needed. */
    double worth_of_unit;

    position current, best;
} climb;

void climb_start(climb *self, int goal, const shark_board *board, double seconds, rng *random);

/* Returns the starting board until that has a score, and then an edit of the current one. */
shark_board climb_propose(const climb *self, rng *random);

/* A limit that is reached late in a game may spoil nothing, and may cap the number. From there the
 * game itself has to grow, so this adds one of its measures to the score. Returns an estimate of
 * the seconds that it took. */
double climb_past_limit(climb *self, position *reached, double limit);

/* Moves there or not. Goals have any scale, so the temperature is in units of `small_loss`, which
 * starts at 0 and is learned here. */
void climb_move(climb *self, const position *reached, double seconds_left, double *small_loss,
                rng *random);

/* Makes and judges one edit, where the goal is a measure of the game. Returns an estimate of its
 * seconds. */
double climb_on_measure(climb *self, double seconds_left, double *small_loss, rng *random);

/* ---- goals.c chooses the goal of the next climb: one that has lately risen, or that nears a
 * limit. */

enum { NO_GOAL = -1 };

/* This is what has been spent on one goal. */
typedef struct {
    double climbed;     /* It has been climbed for this many seconds, */
    double stalled;     /* and for this many since its record last rose, */
    double stalled_at;  /* to this value. */
    bool noted;         /* `noted_value` is set. */
    double noted_value; /* This was its record when that last counted as a new find. */
    double small_loss;  /* An edit often loses this much. It is 0 until one has lost. */
} goal_effort;

typedef struct {
    records best;
    goal_effort efforts[MOST_GOALS];
} goal_table;

/* This has the best board for each goal, over all jobs. It starts zeroed. Nobody waits for a slot,
 * since a job that is killed may leave one busy for good. */
typedef struct {
    struct {
        atomic_bool busy;
        double value;
        shark_board board; /* Its side is 0 until there is one. */
    } at[MOST_GOALS];
} shared_records;

int choose_measure(const goal_table *self, rng *random);
int choose_number(const goal_table *self, rng *random);

/* Counts a climb against a goal, and against those that look like the same number. */
void charge_goal(goal_table *self, int goal, double seconds);

/* Goes through the records that were set after that many offers, and shares them. Returns whether
 * one has risen notably. */
bool review_records(goal_table *self, uint64_t offers_before, shared_records *shared);

/* Returns the board of its own record, or of another job's if that is higher. */
shark_board best_known_board(const records *own, shared_records *shared, int goal);

/* Returns whether a number that is near a limit of the user's has not had a fair try since it last
 * rose. */
bool has_untried_limit(const goal_table *self);

/* ---- tables.c: no extreme leads to one wrong entry of a table, or to a bad state deep in a
 * machine. So the search remembers each board that reads an entry for the first time, and walks
 * among the boards that read a rare one. */

enum { ENTRY_BOARDS = 2048 };

typedef struct {
    int slot; /* The entry is in this slot of the readings. */
    shark_board board;
} entry_board;

typedef struct {
    int count;
    entry_board boards[ENTRY_BOARDS];
    double seconds, seconds_without_entry;

    int walking; /* It is editing this one of `boards`. */
    int edits_left;
} table_walk;

/* Starts a walk. Returns false if the code under test has no table. */
bool tables_choose(table_walk *self, const site_readings *readings, rng *random);

shark_board tables_propose(table_walk *self, const site_readings *readings, rng *random);

/* Call this after a run of a board that was proposed here. */
void tables_move(table_walk *self, const site_readings *readings, const shark_board *board,
                 int meals, rng *random);

/* Call this after any run with sites. Returns whether it read a new entry. */
bool tables_learn(table_walk *self, const site_readings *readings, const shark_board *board,
                  rng *random);

/* Counts time spent on walks. Returns the part of their usual share that they deserve now. */
double tables_spend(table_walk *self, double seconds);

/* ---- search.c is the one source of new boards, for both engines and for `hunt`.
 *
 * An engine's mutations seldom build a corridor of 250 steps, or drive a counter until it wraps. So
 * the search anneals boards on goals: measures of the game, and numbers inside the code under test.
 * It has two calls. Its driver asks for a board, runs it, and tells it what the run measured. It
 * runs no code under test and reads no clock, and no move knows of any fault. */

typedef enum {
    FROM_ENGINE, /* It is a seed, or an input that the engine made. */
    AT_RANDOM,
    AS_RANDOM_MAZE,
    DERIVED /* It is an edit of another board, or was constructed. */
} proposal_source;

/* A proposal is a board, and how to run it. */
typedef struct {
    shark_board board;
    proposal_source from;
    int enabled_sites;  /* These are read. NO_SITE asks for a build that has none. */
    bool without_trace; /* The call with no trace matters, and may take another path. */
    int repeats;        /* The core gets the same board this many more times. */
    bool is_record;     /* It has set its climb's record of a measure. */
} proposal;

/* Such a board is to run on every build, and only such a board is kept as a record. */
static inline bool is_full_check(const proposal *input) {
    return input->enabled_sites == EVERY_SITE;
}

typedef struct {
    int meals;
    double seconds; /* The run took this long, by a clock or by an estimate. */
} measurement;

typedef enum {
    RANDOM_BOARDS, /* These run in bulk, on the shipping builds. */
    FULL_CHECKS,   /* These are of random boards and of mutations. */
    MUTATIONS,     /* These start from the boards that hold records. */
    CONSTRUCTION,  /* This builds corridors and fans, which no chain of small edits reaches. */
    MEASURE_CLIMB,
    NUMBER_CLIMB,
    TABLE_WALK,
    STRATEGIES
} strategy;

enum { POOL_BOARDS = 512 };

/* This is what the search has learned, and what it is doing. It holds no pointer, so that AFL++ can
 * ask in one process and tell in another. It is large: allocate it zeroed, and seed `random`. */
typedef struct {
    rng random;
    goal_table goals;
    table_walk tables;
    uint64_t pooled;
    shark_board pool[POOL_BOARDS]; /* These recent boards serve as parents. */
    /* It counts new entries of tables, and notable rises of records. */
    volatile uint64_t new_finds;
    int deterministic_boards; /* This many have been proposed. */

    /* Each is a strategy's seconds over its share, and the least goes next. */
    double due[STRATEGIES];
    strategy strategy;
    double seconds_left;     /* Its turn has this long to go. */
    double run_seconds;      /* The last run took this long. */
    int maker, side;         /* This turn's random boards have these. */
    shark_board constructed; /* This turn has constructed this board. */
    climb climb;
} search_memory;

/* This is the search as one process sees it. */
typedef struct {
    search_memory *memory;
    const site_readings
        *readings;          /* Each run fills these; or they are NULL if no build has sites. */
    shared_records *shared; /* The other jobs have these too. */
    bool skips_deterministic_stage; /* It has no use where each board gets a process of its own. */
} search;

/* Returns whether it has proposed nothing yet but the boards of deterministic.c. */
static inline bool in_deterministic_stage(const search_memory *self) {
    return self->due[RANDOM_BOARDS] == 0;
}

proposal search_ask(search self);

/* Returns whether a proposal that has run, and is not told yet, went further than any board before
 * it: on its climb's goal, or to a new entry of a table. */
bool search_sets_record(search self, const proposal *input, int meals);

/* Call this after a proposal has failed, since the rest of its turn would likely fail in the same
 * way. */
void search_end_turn(search_memory *self);

/* Takes the last proposal, or a board from the engine that has had a full check. A proposal that
 * could not be run need not be told. */
void search_tell(search self, const proposal *input, measurement result);

/* ---- deterministic.c: every search of a core starts with the same boards, as AFL's does with its
 * deterministic stage.
 *
 * A solver may mark the cells that it has seen with a counter, a visit stamp, so that it need not
 * clear them. That goes wrong when the counter wraps around to a mark that a larger board left. No
 * goal leads there, so this stage has long runs of tiny boards between large ones. A core may keep
 * its marks only with a trace, or only without, so the runs are made both ways. */

/* Sets the proposal with that number, counted from 0. Returns false past the last. */
bool deterministic_proposal(int number, proposal *out);

#endif
