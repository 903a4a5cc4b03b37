/* Board-aware mutation, for the engines, the search and `gen`. */
#ifndef SHARK_MUTATOR_H
#define SHARK_MUTATOR_H

#include "search/moves.h"

/* Changes a cell or a few, and now and then more. The board is never left as it was. */
board_move small_edit;

/* A few of the moves that take microseconds. */
board_move mutate_board;

/* One of the makers of random boards. */
board_maker *choose_maker(rng *random);

/* One board that depends on the seed alone, and in which the shark eats at least once. */
shark_board generate_board(uint64_t seed);

#endif
