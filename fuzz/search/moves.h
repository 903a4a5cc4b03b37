#ifndef SHARK_MOVES_H
#define SHARK_MOVES_H

#include "game/game.h"
#include "random.h"

#include <math.h>
#include <string.h>

/* ---- These are the search's moves. Each leaves a valid board, and is a pure function of its
 * arguments. */

typedef void board_move(shark_board *board, rng *random);

/* edit.c makes changes without playing the game. */
board_move edit_cell;    /* One cell changes or moves. */
board_move edit_patch;   /* A rectangle gets new contents. */
board_move edit_line;    /* A line is drawn, in a few straight runs. */
board_move edit_repeat;  /* A pattern repeats across a rectangle. */
board_move edit_species; /* All fish of one size become another. */
board_move edit_turn;    /* It mirrors or rotates, which changes how ties fall. */
board_move edit_shift;   /* Everything moves, so a like game is played one cell over. */
board_move edit_resize;

/* Copies a rectangle from the other board. */
void cross_over(shark_board *board, const shark_board *other, rng *random);

/* generate.c makes new boards. */
enum { ANY_SIDE = 0 };
typedef void board_maker(shark_board *board, int side, rng *random);
board_maker generate_mix;     /* It may be anything from sparse to full. */
board_maker generate_crowded; /* It is nearly all fish, and nearly all are eaten. */
board_maker generate_maze;
board_maker generate_fences;  /* It is open water, with a few straight walls. */
board_maker generate_drawing; /* It is that, or a few straight corridors. */
board_maker generate_uniform; /* Each content has equal odds, for the benchmarks. */

/* place.c puts fish where the game gives them meaning. */
board_move place_in_layer;     /* They are at one distance from the shark, so they tie. */
board_move move_prey;          /* One search has to go further, and finds one fish. */
board_move fill_wide_layer;    /* They fill a search's widest layer, or a later one. */
board_move place_nearby;       /* They are next to the shark, so it grows before it travels. */
board_move place_at_both_ends; /* They rise in size, at alternate ends of the longest route. */
board_move place_at_far_end;   /* The shark and a fish are at the ends of the longest route. */

/* corridor.c: bends a long route in one place, where a plain edit would cut it. Returns false, with
 * the board as it was, if it finds no way to. */
bool bend_corridor(shark_board *board, rng *random);

/* The search reads no clock, so it shares out time by these estimates. */
static const double seconds_a_board_made = 1e-6, seconds_a_bend = 50e-6;
static const double seconds_a_layer = 25e-9; /* That is one layer of the fast solver's BFS. */
static const double seconds_an_effort = 0.002;

/* These anneal a long leg and a wide layer, for a time in proportion to `effort`. */
void anneal_corridor(shark_board *board, int side, int effort, rng *random);
void anneal_fan(shark_board *board, int effort, rng *random);

/* The moves share these. */
int find_longest_route(const shark_board *board, spot route[]); /* It returns its steps. */
int random_side(rng *random);
/* Draws from that cell on, and spares the shark. */
void draw_runs(shark_board *board, int from, uint8_t content, rng *random);
void move_shark(shark_board *board, int cell);
/* Makes a board with water at `open` and the shark, and fish too big to pass elsewhere. */
void draw_walls(shark_board *board, int side, const bitboard *open, spot shark);

static inline bool is_same_board(const shark_board *a, const shark_board *b) {
    return a->side == b->side && memcmp(a->cells, b->cells, (size_t)a->side * a->side) == 0;
}

/* ---- mutations.c combines the moves, for the search and for `gen`. */

/* Changes a cell or a few, and now and then more. The board is never left as it was. */
board_move small_edit;

/* Makes a few edits, of which half are small and half may be any move that takes microseconds. */
board_move mutate_board;

/* generate_any chooses one of these makers of random boards. */
enum { BOARD_MAKERS = 4 };
extern board_maker *const board_makers[BOARD_MAKERS];
board_maker generate_any;

/* Returns a board that depends on the seed alone, and in which the shark eats at least once. */
shark_board generate_board(uint64_t seed);

/* Simulated annealing takes every gain, and a loss less often the larger it is. */
static inline bool annealing_accepts(double gain, double temperature, rng *random) {
    return gain >= 0 || (temperature > 0 && rng_fraction(random) < exp(gain / temperature));
}

#endif
