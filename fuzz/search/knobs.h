/* The numbers that tune the search, and the switches with which the benchmark measures what each
 * heuristic buys. "Odds" are one in that many. The few that define a tie and a number's nearness to
 * its limit are in records.c and sites/readings.c, which lie below the search. */
#ifndef SHARK_KNOBS_H
#define SHARK_KNOBS_H

#include <stdbool.h>

/* Each is on, unless the environment's SHARKFUZZ_WITHOUT holds its name: see knobs.c. */
typedef enum {
    USE_SNAPSHOTS,
    USE_POPCOUNT,
    USE_FANS,
    USE_WEIGHTS,
    USE_TABLES,
    HEURISTICS
} heuristic;

bool is_on(heuristic which);

/* ---- How the time is divided. */

typedef enum {
    SMALL_BOARDS,   /* random ones, by the hundred thousand */
    RANDOM_BOARDS,  /* of any side */
    LARGEST_BOARDS, /* random ones of N=20 */
    MUTATE,         /* the boards that are known */
    CONSTRUCT,      /* corridors and fans, which no chain of small edits reaches */
    CLIMB_MEASURE,  /* of the game */
    CLIMB_NUMBER,   /* of the code under test */
    EXPLORE_TABLES, /* from the boards that read rare entries */
    STRATEGIES
} strategy;

typedef enum {
    SANITIZED_CORE,
    SHIPPING_CORE,
    INSTRUMENTED_CORE,
    PLAIN_PROGRAM,
    INSTRUMENTED_PROGRAM,
    SEARCHER_KINDS
} searcher_kind;

/* In the order of the strategies. The builds that ship are the quickest, so they check boards in
 * bulk. The sanitized one is the slowest, so it gets the work that seldom calls the core. A
 * program's run costs far more than making its board, so it gets fewer made ones for its time. */
static const double strategy_shares[SEARCHER_KINDS][STRATEGIES] = {
    [SANITIZED_CORE] = {3, 14, 0, 8, 40, 35, 0, 0},
    [SHIPPING_CORE] = {9, 37, 46, 3, 1, 4, 0, 0},
    [INSTRUMENTED_CORE] = {1, 4, 0, 3, 4, 0, 63, 25},
    [PLAIN_PROGRAM] = {62, 16, 0, 6, 7, 9, 0, 0},
    [INSTRUMENTED_PROGRAM] = {4, 6, 0, 2, 3, 1, 56, 28},
};

/* Of a campaign's job. The engine is slow, since the reference checks each of its inputs. */
enum { ENGINE_SHARE = 5, SANITIZED_SHARE = 15, INSTRUMENTED_SHARE = 48, SHIPPING_SHARE = 16 };

/* Of a hunt's worker, for the judged build, once there is an instrumented one. */
static const double judged_share = 0.12;

/* The unit of work: short enough to take turns by, and long enough that a turn costs nothing. */
static const double burst_seconds = 0.01;

/* A search with no clock counts each board as this long, so that it repeats exactly. */
static const double seconds_a_board = 2e-5;

/* ---- An engine's next input. */

enum {
    BYTE_MUTATION_ODDS = 5, /* of the engine's own mutation, which keeps the decoder tested */
    FIND_ODDS = 2,          /* of a searcher's find, while there are any */
    SPLICE_ODDS = 16        /* of a rectangle from another board */
};

/* ---- Random and constructed boards. */

enum {
    LARGEST_SMALL_SIDE = 8,     /* most misread rules show by here, and such boards are quick */
    LARGEST_SIDE_ODDS = 4,      /* extremes need N=20, so it comes up more often than the others */
    MOST_BUILDING_EFFORT = 128, /* about half a second, which reaches a leg of 250 */
    RELATIVES_OF_A_CORE = 16,   /* mutants that are run after a constructed board */
    RELATIVES_OF_A_PROGRAM = 2, /* the same, where a run is slow */
    POOL_BOARDS = 512           /* recent boards that are kept as parents */
};

/* The rest of the constructed boards are fans. */
static const double corridor_share = 0.6;

/* A fan's moves for each cell and unit of effort, and its temperatures, in cells of the layer. */
enum { FAN_MOVES_A_CELL = 32 };
static const double fan_first_heat = 0.5, fan_last_heat = 0.15;

/* A corridor cools in stages, each with this many moves for each cell and unit of effort. Its
 * temperatures are in units of the fee for a piece. */
enum { CORRIDOR_STAGES = 32, CORRIDOR_MOVES_A_CELL = 16 };
static const double corridor_first_heat = 0.175, corridor_cooling = 0.085;

/* A low fee packs tighter, but takes longer to end in one piece. So the extra is for short runs. */
static const double least_corridor_fee = 1.9, extra_corridor_fee = 2.3;

/* Much effort is wasted on a small board, so one needs this many cells for each unit. */
enum { CELLS_AN_EFFORT = 12 };

/* Bending melts a square of this side for at most that many moves, and looks at the result every so
 * often. It is warm enough for the corridor to break, and cool enough for it to join again. */
enum { BEND_WINDOW = 6, BEND_MOVES = 1500, BEND_CHECK_INTERVAL = 64 };
static const double bend_fee = 2.6, least_bend_heat = 0.13, extra_bend_heat = 0.12;

/* ---- Reading the sites. */

/* A run is several times slower with every site enabled, so only some are, in passing. */
enum { EVERY_SITE_ODDS = 16, EVERY_SITE_ODDS_IN_A_CLIMB = 64 };

/* How many of those runs read the call that has no trace, which may take another path. */
enum { WITHOUT_TRACE_ODDS = 4 };

/* A record counts as a discovery once it has risen by this part since it last did. */
static const double notable_rise = 0.25;

/* ---- Which goal to climb on. */

/* A goal's weight falls to a quarter once it has been climbed without a rise for this many seconds,
 * and this part of the time that led to its last rise. */
static const double patience_seconds = 0.15, earned_patience = 0.15;

/* A rise is no progress until it adds up to this part of a small loss. So a hash, whose record
 * creeps towards its type's limit by luck, stalls too. */
static const double least_progress = 0.1;

/* A record is taken for a hash if the gap to its limit is under this part of a small loss. */
static const double gap_of_a_hash = 0.005;

/* A record that this many unrelated boards have tied is as high as it goes. */
enum { TIES_OF_A_CEILING = 3 };

/* The measures that summaries show lead to most of the classic faults. */
static const double headline_weight = 3;

/* Numbers that are near a limit get this part of the climbs, as long as their weights add up to
 * well over the second figure. */
static const double near_limit_share = 0.85, negligible_weight = 0.005;

/* How near a number is taken to be when the code shows no scale, and the least that counts. */
static const double assumed_nearness = 0.3, least_nearness = 0.25;

/* A number's weight is its nearness to a power. The power rises over a fair try, since a limit that
 * is still far by then is most likely out of reach. */
static const double first_power = 2, last_power = 6.5, fair_try_seconds = 1.5;

/* A record that has stalled for this part of its time may be on the wrong hill, so some climbs then
 * start from another board. */
static const double stalled_share = 1.0 / 3;
enum { RESTART_ODDS = 4 };

/* ---- A climb. */

enum {
    MOST_CLIMBING_EFFORT = 32, /* in bursts */
    BOLD_MOVE_ODDS = 16,       /* of any move of the mutator, and not an edit of one cell */
    ANOTHER_EDIT_ODDS = 3,     /* so that a move can cross a valley one cell wide */
    TRIES_TO_BEND = 8          /* a corridor, before a plain edit has to do */
};

/* A high record needs slow cooling to beat, so a climb may take this part of its goal's time so
 * far. */
static const double most_share_of_a_climb = 0.5, longest_climb_seconds = 1;

/* Goals have any scale, so the temperature is in units of a small loss, and at most this. */
static const double most_heat = 0.1;

/* The estimate of a small loss moves by these factors. It settles where a fifth of all losses are
 * smaller. */
static const double loss_step_up = 1.03, loss_step_down = 0.88;

/* ---- Looking for a smaller failing board. */

/* How many new boards are first climbed on a measure that the failure needs, and for how long. */
enum { LEAD_ODDS = 16 };
static const double lead_seconds = 0.02;

/* A board that is made for its ties has walls at these odds, and is climbed on them for this
 * long. */
enum { LEAST_WALL_ODDS = 3, MOST_WALL_ODDS = 12 };
static const double tie_seconds = 0.002;

/* ---- Tables. */

enum {
    ENTRY_BOARDS = 2048, /* kept, each for an entry that it was the first to read */
    EDITS_AN_ENTRY = 16, /* made in a row, before another entry is chosen */
    SHIFT_ODDS = 8       /* of shifting the board, which reads the next entries by row or column */
};

/* An entry is rare if it is read in under this part of the runs that read the commonest. */
static const double rare_entry_share = 0.05;

/* Tables keep their share while they go on giving new entries: until the time since the last is
 * over the first figure and half of all their time. They then get the second part of it. */
static const double table_patience_seconds = 0.2, exhausted_table_share = 0.06;

#endif
