/* Board-aware mutation, for the engines, the search and `gen`. */
#ifndef SHARK_MUTATOR_H
#define SHARK_MUTATOR_H

#include "random.h"
#include "shark.h"

/* One of the moves that take microseconds. */
void quick_move(shark_board *board, rng *random);

/* A few of them. */
void mutate_board(shark_board *board, rng *random);

/* One board that depends on the seed alone, and in which the shark eats at least once. */
shark_board generate_board(uint64_t seed);

#endif
