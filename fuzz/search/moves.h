/* The search's moves. Each leaves a valid board, and is a pure function of its arguments. */
#ifndef SHARK_MOVES_H
#define SHARK_MOVES_H

#include "game/bitboard.h"
#include "game/measures.h"
#include "random.h"

#include <string.h>

typedef void board_move(shark_board *board, rng *random);

/* edit.c: changes made without playing the game. */
board_move edit_cell;    /* one cell changes or moves */
board_move edit_patch;   /* a rectangle gets new contents */
board_move edit_species; /* all fish of one size become another */
board_move edit_turn;    /* a mirror or a rotation, which changes how ties fall */
board_move edit_shift;   /* everything moves a step, so a like game is played one cell over */
board_move edit_resize;

/* generate.c: new boards. */
enum { ANY_SIDE = 0 };
typedef void board_maker(shark_board *board, int side, rng *random);
board_maker generate_scatter; /* anything from empty to crowded */
board_maker generate_mix;     /* quicker to make, and with longer games */
board_maker generate_crowded; /* nearly all fish, and nearly all eaten */
board_maker generate_maze;
board_maker generate_uniform; /* every cell 0 to 6 with equal odds, for the benchmarks */

/* place.c: fish put where the game gives them meaning. */
board_move place_in_layer;  /* at one distance from the shark, so that they tie */
board_move fill_wide_layer; /* on most cells of the first search's widest layer, or a later one */
board_move place_nearby;    /* next to the shark, so that it grows before it travels */
board_move place_at_both_ends; /* in rising sizes at alternate ends of the longest route */
board_move place_at_far_end;   /* the shark at one end of the longest route, a fish at the other */

/* corridor.c: bends a long route in one place, where a plain edit would cut it. Returns false, with
 * the board as it was, if it finds no way to. */
bool bend_corridor(shark_board *board, rng *random);

/* The search reads no clock, so it shares out time by these estimates. */
static const double seconds_a_board_made = 1e-6, seconds_a_bend = 50e-6;
static const double seconds_a_layer = 25e-9; /* of the fast player's searches */
static const double seconds_an_effort = 0.002;

/* Annealing, for a time in proportion to `effort`. */
void anneal_corridor(shark_board *board, int side, int effort, rng *random); /* a long leg */
void anneal_fan(shark_board *board, int effort, rng *random);                /* a wide layer */

/* Shared by the moves. */
int find_longest_route(const shark_board *board, spot route[]); /* returns its steps */
int random_side(rng *random);
void move_shark(shark_board *board, int cell);
/* Makes a board with water at `open` and the shark, and fish too big to pass elsewhere. */
void draw_walls(shark_board *board, int side, const bitboard *open, spot shark);

static inline bool is_same_board(const shark_board *a, const shark_board *b) {
    return a->side == b->side && memcmp(a->cells, b->cells, (size_t)a->side * a->side) == 0;
}

#endif
