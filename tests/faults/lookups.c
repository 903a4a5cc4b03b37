/* A solver that looks up corrections, which should all be 0, and works out two things in a fixed
 * number of rounds. -DFAULT=NAME plants one fault of catalogue.tsv. */
#include "frontier.h"

#define NONE 0
#define PAIR_ENTRY 1
#define PLACE_ENTRY 2
#define RHYTHM_MACHINE 3
#define FLOOD_BUDGET 4
#define LEVEL_BUDGET 5
#ifndef FAULT
#define FAULT NONE
#endif

enum { LEGS = 32, KINDS = SHARK_MAX_FISH + 1, BEATS = 5, STATES = 12, MOST_TIED = 8 };
enum { FLOOD_ROUNDS = 187, LEVEL_ROUNDS = 9 };

/* By the last leg, this leg and the prey. */
static const int8_t by_pair[LEGS][LEGS][KINDS] = {[31][9][3] = FAULT == PAIR_ENTRY};

/* By the prey's row and column, the fish that tie, and the way of the last step. */
static const int8_t by_place[SHARK_MAX_SIDE][SHARK_MAX_SIDE][MOST_TIED][4] = {
    [11][15][6][3] = FAULT == PLACE_ENTRY};

/* Reads each leg's length modulo BEATS, and falls back to state 0 on anything else. */
static const uint8_t after_beat[STATES][BEATS] = {
    [0][3] = 7, [7][0] = 2,  [2][4] = 10, [10][2] = 5, [5][0] = 1,
    [1][3] = 8, [8][1] = 11, [11][4] = 3, [3][4] = 9,  [9][0] = 6};
static const uint8_t by_state[STATES] = {[6] = FAULT == RHYTHM_MACHINE};

static int correction(const graph *game, int last_leg, int state) {
    const node *prey = game->prey;
    int sum = by_state[state];
    if (game->leg < LEGS && last_leg < LEGS)
        sum += by_pair[last_leg][game->leg][prey->fish];
    if (game->tied < MOST_TIED)
        sum += by_place[prey->row][prey->col][game->tied][prey->way];
    return sum;
}

/* Whether a flood from the shark, row by row in place, reaches a fish that it can eat. */
static bool can_reach_food(const graph *game) {
    uint32_t open[SHARK_MAX_SIDE + 2] = {0}, food[SHARK_MAX_SIDE + 2] = {0};
    uint32_t wet[SHARK_MAX_SIDE + 2] = {0};
    for (const node *at = game->nodes; at < game->nodes + game->side * game->side; at++) {
        open[at->row + 1] |= (uint32_t)(at->fish <= game->size) << at->col;
        food[at->row + 1] |= (uint32_t)(at->fish > 0 && at->fish < game->size) << at->col;
    }
    wet[game->shark->row + 1] = 1U << game->shark->col;
    uint32_t reached = 0;
    for (int round = 0; round < FLOOD_ROUNDS; round++) {
        for (int row = 1; row <= game->side; row++) {
            wet[row] |= (wet[row] << 1 | wet[row] >> 1 | wet[row - 1] | wet[row + 1]) & open[row];
            reached |= wet[row] & food[row];
        }
    }
    return reached != 0;
}

/* Each round moves one from every row that has two more than its neighbour. Returns whether any
 * such row is left, which there should not be. */
static bool stays_uneven(int by_row[], int side) {
    bool moved = false;
    for (int round = 0; round < LEVEL_ROUNDS; round++) {
        moved = false;
        for (int row = 1; row < side; row++) {
            int step = (by_row[row] > by_row[row - 1] + 1) - (by_row[row - 1] > by_row[row] + 1);
            by_row[row] -= step;
            by_row[row - 1] += step;
            moved |= step != 0;
        }
    }
    return moved;
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    static graph game;
    int total = 0, last_leg = 0, state = 0;
    int turning_legs[SHARK_MAX_SIDE] = {0}; /* by the row in which they end */
    for (link_nodes(&game, board); find_prey(&game); eat_prey(&game, trace)) {
        if (FAULT == FLOOD_BUDGET && game.size == 3 && !can_reach_food(&game))
            break;
        state = after_beat[state][game.leg % BEATS];
        total += game.leg + correction(&game, last_leg, state);
        turning_legs[game.prey->row] +=
            game.prey->row != game.shark->row && game.prey->col != game.shark->col;
        last_leg = game.leg;
    }
    if (trace)
        trace->count = game.meals;
    return total + (FAULT == LEVEL_BUDGET && stays_uneven(turning_legs, game.side));
}
