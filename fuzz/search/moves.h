/* The search's moves. Each leaves a valid board, and is a pure function of its arguments. */
#ifndef SHARK_MOVES_H
#define SHARK_MOVES_H

#include "game/bitboard.h"
#include "game/measures.h"
#include "random.h"

#include <math.h>

typedef void board_move(shark_board *board, rng *random);

/* edit.c: changes made without playing the game. */
board_move edit_cell;    /* one cell changes or moves */
board_move edit_patch;   /* a rectangle gets new contents */
board_move edit_species; /* all fish of one size become another */
board_move edit_turn;    /* a mirror or a rotation, which changes how ties fall */
board_move edit_resize;
void edit_splice(shark_board *board, const shark_board *donor, rng *random);

/* fresh.c: new boards. */
enum { ANY_SIDE = 0 };
typedef void board_maker(shark_board *board, int side, rng *random);
board_maker fresh_scatter; /* anything from empty to crowded */
board_maker fresh_mix;     /* quicker to make, and with longer games */
board_maker fresh_feast;   /* nearly all fish, and nearly all eaten */
board_maker fresh_maze;

/* stock.c: fish put where the game gives them meaning. */
board_move stock_layer;   /* at one distance from the shark, so that they tie */
board_move stock_nearby;  /* next to the shark, so that it grows before it travels */
board_move stock_ends;    /* in rising sizes at alternate ends of the longest route */
board_move stock_far_end; /* the shark at one end of the longest route, a fish at the other */

/* corridor.c: bends a long route in one place, where a plain edit would cut it. */
board_move edit_corridor;

/* Annealing. The time taken is in proportion to `effort`, a few milliseconds for 1. */
void anneal_corridor(shark_board *board, int side, int effort, rng *random); /* a long leg */
void anneal_fan(shark_board *board, int effort, rng *random);                /* a wide layer */

/* Shared by the moves. */
int find_longest_route(const shark_board *board, spot route[]); /* returns its steps */
int random_side(rng *random);
void move_shark(shark_board *board, int cell);
/* Makes a board with water at `open` and the shark, and fish too big to pass elsewhere. */
void draw_walls(shark_board *board, int side, const bitboard *open, spot shark);

static inline bool anneal_accepts(double gain, double temperature, rng *random) {
    return gain >= 0 || rng_fraction(random) < exp(gain / temperature);
}

#endif
