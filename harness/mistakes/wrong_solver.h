/* One plain solver that can make each mistake of the catalogue. With no mistake, it also plays the
 * games in which a rule is left open. */
#ifndef SHARK_MISTAKES_PLAYER_H
#define SHARK_MISTAKES_PLAYER_H

#include "mistakes/catalogue.h"

enum {
    NEVER_ENDS = -1,
    MAY_END = -4 /* it is slow here, by an amount that depends on the language */
};

/* The total as that variant plays, or one of the above. `trace` may be NULL. */
int variant_solve(variant wrong, const shark_board *board, shark_trace *trace);

/* Cells are numbered in a grid with two rings of walls, since one mistake swims into the first. */
enum { RINGS = 2, STRIDE = SHARK_MAX_SIDE + 2 * RINGS, GRID = STRIDE * STRIDE };
enum { WALL = UINT8_MAX, NOWHERE = -1, DIGIT_KEYS = 4400 };

typedef struct {
    uint8_t fish[GRID];
    int shark, size;
    int eaten; /* since it last grew */
} game_position;

typedef struct {
    variant wrong;
    int side, moves[4];
    game_position at;
    bool lost[GRID]; /* given up on */
    double queued;   /* cells in all searches so far, if each is marked too late */

    /* Of the last search. */
    short distance[GRID], met[GRID];
    int met_count;
    bool keys_seen[DIGIT_KEYS];
} wrong_player;

void game_start(wrong_player *self, variant wrong, const shark_board *board);

/* Searches as far as the next meal, or with `whole` all that can be reached. Returns the cell of
 * that meal, or NOWHERE. */
int game_choose(wrong_player *self, bool whole);

bool game_is_edible(const wrong_player *self, int cell);
void game_eat(wrong_player *self, int cell);

int manhattan(int from, int to);
shark_meal meal_at(int cell, int distance);

#endif
