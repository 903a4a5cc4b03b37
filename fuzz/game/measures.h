/* Numbers that describe a game, each a direction in which a solver could break. */
#ifndef SHARK_MEASURES_H
#define SHARK_MEASURES_H

#include "shark.h"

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
    int optimum; /* the most that any board can reach, or 0 if that is not known */
} measure_info;

extern const measure_info measure_infos[MEASURE_COUNT];

typedef enum { NO_TIE, TIE_BY_ROW, TIE_BY_COLUMN } tie_rule;

typedef struct {
    int row, col, distance;
    int size; /* the shark's, before this meal */
    int tied; /* edible fish at this distance, the eaten one included */
    tie_rule decided_by;
    int crossed; /* the widest layer that the search passed before this one */
    int rival;   /* the distance of the farthest edible fish, if any is farther */
} meal_facts;

typedef struct {
    int values[MEASURE_COUNT];
    meal_facts meals[SHARK_MAX_CELLS - 1]; /* values[MEASURE_MEALS] of them */
} game_facts;

/* Plays the board with the fast player, and fills all of `out`. */
void measure_game(const shark_board *board, game_facts *out);

/* The same but often far quicker, since measures after `last` may be left at 0. */
void measure_game_up_to(measure last, const shark_board *board, game_facts *out);

/* The longest leg that a board of this side can hold, or 0 if that is not known. */
int optimal_leg(int side);

#endif
