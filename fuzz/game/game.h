/* This folder plays and measures games quickly. */
#ifndef SHARK_GAME_H
#define SHARK_GAME_H

#include "game/bitboard.h"

/* ---- fast_solver.c is a right solver on bitboards.
 *
 * The reference is too slow to check millions of boards, and a faulty core would mislead the search
 * at the very point where it goes wrong. So the search steers by the fast solver, which is also the
 * oracle for most boards. Every full check holds it against the reference, which also decides any
 * disagreement. */

typedef struct {
    /* They are by size at the start, and [0] is the water. */
    bitboard cells_of[SHARK_MAX_FISH + 1];
    bitboard open, edible;
    spot shark;
    int size;
    int eaten; /* It has had this many meals since it last grew. */

    /* game_find_prey sets the rest. */
    flood search;
    bitboard tied; /* These are the nearest edible fish. */
    spot prey;     /* The rules choose this one, which is search.depth steps away. */
} game_state;

void game_start(game_state *game, const shark_board *board);

/* Searches for the next meal. Returns false if the game is over. */
bool game_find_prey(game_state *game);

/* Eats the prey that game_find_prey chose. */
void game_eat(game_state *game);

/* Floods everything that the shark can reach now. */
void game_flood_all(const game_state *game, flood *out);

/* It has the same contract as shark_solve. */
int fast_solve(const shark_board *board, shark_trace *trace);

static inline int count_meals(const shark_board *board) {
    shark_trace trace;
    fast_solve(board, &trace);
    return trace.count;
}

/* ---- measures.c: a measure is a number that describes a game. Each is a direction in which a
 * solver could break. */

typedef enum {
    MEASURE_LEG,
    MEASURE_LAYER,
    MEASURE_TOTAL,
    MEASURE_TIED,
    MEASURE_MEALS,
    MEASURE_SIZE,
    MEASURE_SECOND_LEG,
    MEASURE_DETOUR,
    MEASURE_ROW_TIES,
    MEASURE_COLUMN_TIES,
    MEASURE_TIED_LEG,
    MEASURE_SLANT,
    MEASURE_SWEEP,
    MEASURE_WORK,
    MEASURE_EDIBLE,
    MEASURE_LAST_DEPTH,
    MEASURE_LAST_LAYER,
    MEASURE_STRANDED,
    /* The rest need a search of the whole board at every meal. */
    MEASURE_RIVAL,
    MEASURE_UPSET,
    MEASURE_WAIT,
    MEASURE_FREED,
    MEASURE_COUNT
} measure;

/* The first few are shown wherever records are. */
enum { HEADLINE_MEASURES = MEASURE_MEALS + 1 };

typedef struct {
    const char *name;
    const char *meaning;
    int optimum; /* No board can reach more. It is 0 if that is not known. */
} measure_info;

extern const measure_info measure_infos[MEASURE_COUNT];

typedef enum { NO_TIE, TIE_BY_ROW, TIE_BY_COLUMN } tie_rule;

typedef struct {
    int row, col, distance;
    int size; /* This is the shark's, before this meal. */
    int tied; /* This many edible fish are at that distance, the eaten one included. */
    tie_rule decided_by;
    int crossed; /* This is the widest layer that the search passed before that one. */
    int rival;   /* The farthest edible fish is this far, if any is farther. */
} meal_facts;

typedef struct {
    int values[MEASURE_COUNT];
    meal_facts meals[SHARK_MAX_CELLS - 1]; /* There are values[MEASURE_MEALS] of them. */
} game_facts;

/* Plays the board with the fast solver. Measures after `last` may be left at 0, which is often far
 * quicker. */
void measure_game(measure last, const shark_board *board, game_facts *out);

/* Returns the longest leg that a board of this side can hold, or 0 if that is not known. */
int optimal_leg(int side);

/* ---- features.c sorts a game's measures, alone and in pairs, into buckets. Engines and the corpus
 * treat a bucket that no earlier board reached as they treat a new edge. */

enum {
    OCTAVES = SHARK_MAX_CELLS < 512 ? 10 : 11, /* They are 0, 1, 2-3, 4-7 and so on. */
    HALF_OCTAVES = 2 * OCTAVES - 2,            /* They cover the same range. */
    FINE_BUCKETS = 8 * OCTAVES - 12, /* There are four an octave, up to the square of that. */
    CROWDS = 12,                     /* Each bucket of a crowd is eight cells wide. */
    QUARTERS = 4,                    /* They divide the board's height or width. */
    PLACES = 9 /* They are the corners, the edges and the inside; or the compass points. */
};

/* Each byte is 1 if the game has that feature. */
typedef struct {
    uint8_t measures[MEASURE_COUNT][FINE_BUCKETS];
    uint8_t leg_by_side[SHARK_MAX_SIDE + 1][HALF_OCTAVES];
    uint8_t meals_by_side[SHARK_MAX_SIDE + 1][OCTAVES];
    uint8_t leg_by_size[SHARK_MAX_FISH + 2][HALF_OCTAVES];
    uint8_t leg_by_meal_number[OCTAVES][OCTAVES];
    uint8_t leg_by_rival[OCTAVES][OCTAVES];
    uint8_t leg_by_heading[PLACES][OCTAVES];
    uint8_t leg_by_prey_place[PLACES][OCTAVES];
    uint8_t leg_by_tie[2][HALF_OCTAVES];
    /* A queue or a list that is too small spoils only some of what it holds, so a crowd shows
     * nothing unless the prey is in the spoilt part. These spread the prey around. */
    uint8_t crowd_before_lone_prey[CROWDS][QUARTERS][QUARTERS];
    uint8_t crowd_in_tie[CROWDS][QUARTERS];
    uint8_t tie_row[2][SHARK_MAX_SIDE];
    uint8_t tie_column[2][SHARK_MAX_SIDE];
    uint8_t meals_by_shark_place[PLACES][OCTAVES];
    uint8_t shark_row[SHARK_MAX_SIDE];
    uint8_t shark_column[SHARK_MAX_SIDE];
} feature_table;

enum { FEATURE_COUNT = sizeof(feature_table) };

typedef union {
    feature_table table;
    uint8_t has[FEATURE_COUNT];
} features;

void features_of(const shark_board *board, features *out);

#endif
