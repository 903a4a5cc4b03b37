#ifndef SHARK_SEARCH_H
#define SHARK_SEARCH_H

#include "search/moves.h"
#include "search/records.h"

#include <stdatomic.h>

/* ---- These pass between the search and its driver. */

typedef enum {
    FROM_ENGINE,    /* It is a seed, or an input that the engine made. */
    ENGINES_CHOICE, /* It is an edit of the input that the engine chose. */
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

/* ---- screen.c: most edits of a long game either change nothing or derail it. The fast solver
 * tells which for a small part of the cost of a run. So a climb learns which effects on the game
 * have been useful to its goal, and runs few edits that have any other. */

/* The later effects lose 1, 2 to 3, 4 to 7 of the game's legs, and so on. */
enum { SAME_GAME, ONLY_ADDS_LEGS, EFFECTS = 9 };

typedef struct {
    double runs[EFFECTS], useful[EFFECTS];
} effect_counts;

typedef struct {
    int meals;
    uint16_t leg_to[SHARK_MAX_SIDE][SHARK_MAX_SIDE]; /* It is 0 where the shark eats nothing. */
    int effect;                                      /* The last edit had this one. */
} screen;

void screen_set_board(screen *self, const shark_board *board);

/* Returns whether that edit of the board is to run, and adds an estimate to `seconds`. */
bool screen_passes(screen *self, const effect_counts *counts, const shark_board *edited,
                   double *seconds, rng *random);

/* Takes what the last edit added to the goal's number. */
void screen_learn(const screen *self, effect_counts *counts, double gain);

/* ---- goals.c chooses the goal of the next climb: one that has lately risen, or that nears a
 * limit. */

enum { NO_GOAL = -1 };

/* This is what has been spent on one goal. */
typedef struct {
    double climbed;     /* It has been climbed for this many seconds, */
    double stalled;     /* and for this many since its record last rose. */
    bool noted;         /* `noted_value` is set. */
    double noted_value; /* This was its record when that last counted as a new find. */
    double small_loss;  /* An edit often loses this much. It is 0 until one has lost. */
    effect_counts effects;
} goal_effort;

typedef struct {
    records best;
    goal_effort efforts[MOST_GOALS];
    double seconds; /* All climbs have had this long. */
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

/* Offers this job's record to the others. Returns the board of the highest that any job has. */
shark_board share_record(const records *own, shared_records *shared, int goal);

/* Returns whether a number that is near a limit of the user's has not had a fair try since it last
 * rose. */
bool has_untried_limit(const goal_table *self);

/* ---- climb.c: a climb raises one goal by hill climbing, an edit at a time. */

typedef struct {
    shark_board board;
    double value; /* This is the goal's own number, which the score may adjust. */
    double score;
} position;

typedef struct {
    bool is_under_way, has_run;
    int goal;
    position current, best;
    bool bends_corridor;
    screen screen;

    /* Each fish or meal takes this much off the score. */
    double cost_of_fish, cost_of_meal;

    /* A limit that is passed may spoil nothing. The climb then keeps it passed, and varies the
     * rest. */
    bool is_at_limit, moves_prey;
} climb;

void climb_start(climb *self, int goal, const shark_board *board, rng *random);

/* Returns the highest value of its goal so far, which may not be a record yet. */
static inline double climb_to_beat(const climb *self, const records *best) {
    return fmax(best->at[self->goal].value, self->best.value);
}

/* A climb on a number gets its starting board from here, and then edits. This adds an estimate to
 * `seconds`. */
shark_board climb_propose(climb *self, const goal_effort *effort, double *seconds, rng *random);

/* Takes the board that was proposed last, with what that site read. */
void climb_on_number(climb *self, goal_effort *effort, const position *reached, const site *read);

/* Makes and judges one edit, where the goal is a measure of the game. Returns an estimate of its
 * seconds. */
double climb_on_measure(climb *self, rng *random);

/* ---- walk.c: no extreme leads to one wrong entry of a table, to a bad state deep in a machine, or
 * to a slip in a branch that is seldom taken. So the search remembers each board that is the first
 * to read an entry or take a branch. It walks among the boards that keep a rare one, as FairFuzz
 * does. */

enum { ENTRY_BOARDS = 2048 };

typedef struct {
    unsigned slot; /* The entry is in this slot of the readings. */
    shark_board board;
    bool without_trace;
} entry_board;

typedef struct {
    int count;
    entry_board boards[ENTRY_BOARDS];
    uint32_t stalled_edits[MOST_SITES]; /* Each counts from the site's last new entry. */

    /* The rest describes the walk that is under way. */
    int site, enabled_sites;
    int walking; /* It is editing this one of `boards`. */
    int edits_left;
} walks;

/* Returns false if no entry is rare. */
bool walk_start(walks *self, const site_readings *readings, rng *random);

proposal walk_propose(walks *self, const site_readings *readings, rng *random);

/* Call this after a run of a board that was proposed here. */
void walk_move(walks *self, const site_readings *readings, const shark_board *board, int meals,
               rng *random);

/* Call this after any run with sites. Returns whether it read a new entry. */
bool walks_learn(walks *self, const site_readings *readings, const proposal *input, rng *random);

/* ---- schedule.c gives time to the strategies that have lately found something new. */

typedef enum {
    RANDOM_BOARDS,   /* These run in bulk, on the shipping builds. */
    FULL_CHECKS,     /* These are of random boards and of mutations. */
    BOARD_MUTATIONS, /* These edit the input that the engine chose, or with no engine a record. */
    BYTE_MUTATIONS,  /* These are the engine's own, and keep the decoder tested. */
    CONSTRUCTION,    /* This builds corridors and fans, which no chain of small edits reaches. */
    MEASURE_CLIMB,
    NUMBER_CLIMB,
    RARE_WALK,
    STRATEGIES
} strategy;

typedef struct {
    double seconds, stalled; /* It has had so many in all, and so many since its last find. */
    double due;              /* This sums its seconds over its weight, and the least goes next. */
} strategy_effort;

typedef struct {
    strategy current;
    double seconds_left; /* Its turn has this long to go. */
    bool is_free;        /* That turn does not count against its share. */
    strategy_effort efforts[STRATEGIES];
} schedule;

/* A turn is short enough to share time by, and long enough that choosing costs nothing. */
static const double turn_seconds = 0.005;

strategy schedule_next_turn(schedule *self);
void schedule_charge(schedule *self, strategy which, double seconds);
/* Call this when a strategy has found something new. */
void schedule_reward(schedule *self, strategy which);

/* ---- search.c and tell.c are the one source of new boards, for both engines and for `hunt`.
 *
 * An engine's mutations seldom build a corridor of 250 steps, or drive a counter until it wraps. So
 * the search climbs on goals: measures of the game, and numbers inside the code under test.
 * It has two calls. Its driver asks for a board, runs it, and tells it what the run measured. It
 * runs no code under test and reads no clock, and no move knows of any fault. */

typedef struct {
    int meals;
    double seconds;        /* The run took this long, by a clock or by an estimate. */
    bool has_new_coverage; /* The engine will keep the board, or the corpus has. */
} measurement;

enum { POOL_BOARDS = 512 };

/* This is what the search has learned, and what it is doing. It holds no pointer, so that AFL++ can
 * ask in one process and tell in another. It is large: allocate it zeroed, and seed `random`. */
typedef struct {
    rng random;
    goal_table goals;
    walks walks;
    uint64_t pooled;
    shark_board pool[POOL_BOARDS]; /* These recent boards serve as parents. */
    /* It counts new entries and branches, and notable rises of records. */
    volatile uint64_t new_finds;
    int deterministic_boards; /* This many have been proposed. */

    /* A board that was new in a quick check, or was constructed, gets a full check next. */
    shark_board last_find;
    bool has_unchecked_find;

    schedule schedule;
    double run_seconds; /* The last run took this long. */
    int maker, side;    /* This turn's random boards have these. */
    climb climb;
} search_memory;

/* This is the search as one process sees it. */
typedef struct {
    search_memory *memory;
    const site_readings
        *readings;          /* Each run fills these; or they are NULL if no build has sites. */
    shared_records *shared; /* The other jobs have these too. */
    /* Without one, each board gets a process of its own, so the deterministic stage has no use. */
    bool has_engine;
} search;

/* Returns whether it has proposed nothing yet but the boards of deterministic.c. */
static inline bool in_deterministic_stage(const search_memory *self) {
    return self->schedule.efforts[RANDOM_BOARDS].seconds == 0;
}

/* The mutator makes the board of a proposal that is FROM_ENGINE or the ENGINES_CHOICE. */
proposal search_ask(search self);

/* Returns whether a proposal that has run, and is not told yet, went further than any board before
 * it: on its climb's goal, or to a new entry or branch. */
bool search_sets_record(search self, const proposal *input, int meals);

/* Call this after a proposal has failed, since the rest of its turn would likely fail in the same
 * way. */
void search_end_turn(search_memory *self);

/* Takes the last proposal, or a board from the engine. A proposal that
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
