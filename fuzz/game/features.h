/* A game's measures, alone and in pairs, sorted into steps. Engines and the corpus treat a step
 * that no earlier board reached as they treat a new edge. */
#ifndef SHARK_FEATURES_H
#define SHARK_FEATURES_H

#include "game/measures.h"

enum {
    OCTAVES = 10,      /* 0, 1, 2-3, 4-7 and so on, for numbers under 512 */
    HALF_OCTAVES = 18, /* the same range in twice the steps */
    FINE_STEPS = 68,   /* four steps an octave, up to the largest measure */
    CROWDS = 12,       /* a number of cells, in steps of eight */
    QUARTERS = 4,      /* of the board's height or width */
    PLACES = 9         /* the corners, the edges and the inside; or the compass points */
};

/* Each byte is 1 if the game has that feature. */
typedef struct {
    uint8_t measures[MEASURE_COUNT][FINE_STEPS];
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

void features_of(const shark_board *board, const game_facts *game, features *out);

#endif
