/* Board-aware mutation, for the search and `gen`. */
#ifndef SHARK_MUTATIONS_H
#define SHARK_MUTATIONS_H

#include "search/moves.h"

/* Changes a cell or a few, and now and then more. The board is never left as it was. */
board_move small_edit;

/* A few of the moves that take microseconds. */
board_move mutate_board;

/* The makers of random boards, and one of them. */
enum { BOARD_MAKERS = 4 };
extern board_maker *const board_makers[BOARD_MAKERS];
board_maker generate_any;

/* One board that depends on the seed alone, and in which the shark eats at least once. */
shark_board generate_board(uint64_t seed);

#endif
