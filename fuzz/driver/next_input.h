/* What both engines' custom mutators do. */
#ifndef SHARK_NEXT_INPUT_H
#define SHARK_NEXT_INPUT_H

#include "random.h"

#include <stddef.h>

/* Gives the searchers their turns, and then writes board text over `data`: a board on which one of
 * them failed, one of their finds, or else a mutation of what is there. Returns the new size, or 0
 * with `data` untouched to leave the mutation to the engine. */
size_t next_input(uint8_t *data, size_t size, size_t capacity, rng *random);

#endif
