/* What both engines' mutators do. */
#ifndef SHARK_NEXT_INPUT_H
#define SHARK_NEXT_INPUT_H

#include "random.h"

#include <stddef.h>

/* Writes board text over `data`: another job's find if there is one, or else a mutation of what is
 * there. Returns the new size, or 0 with `data` untouched if the text would not fit. */
size_t next_input(uint8_t *data, size_t size, size_t capacity, rng *random);

#endif
