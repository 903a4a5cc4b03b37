/* The way out of the shrinker's local minimum: new boards that are smaller. */
#ifndef SHARK_SMALLER_H
#define SHARK_SMALLER_H

#include "game/measures.h"
#include "shrink/shrink.h"

/* Offers `test` up to `tries` boards of a smaller side than `board`, and shrinks any that it
 * accepts into `board`. Some are climbed on `lead` first, unless that is MEASURE_COUNT. */
void search_smaller(shark_board *board, measure lead, int tries, shrink_test *test, void *context);

#endif
