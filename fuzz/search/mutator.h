/* The one board-aware mutator, behind both engines, `hunt` and `gen`. */
#ifndef SHARK_MUTATOR_H
#define SHARK_MUTATOR_H

#include "game/records.h"
#include "random.h"

#include <stddef.h>

/* Starts zeroed but for the seed. It keeps its own record boards, because an engine gives the
 * one board that holds a record no more turns than the thousands that do not. */
typedef struct {
    rng random;
    records best;
} mutator;

/* Replaces `board` with a new one, made from it, from a record board or from nothing. */
void mutate_board(mutator *self, shark_board *board);

/* The same for an engine: decodes `data` and writes board text over it. Returns the new size,
 * or 0 with `data` untouched if the text would not fit. */
size_t mutate_bytes(mutator *self, uint8_t *data, size_t size, size_t capacity);

/* One board that depends on the seed alone, and in which the shark eats at least once. */
shark_board generate_board(uint64_t seed);

#endif
