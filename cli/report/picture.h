#ifndef SHARK_PICTURE_H
#define SHARK_PICTURE_H

#include "compare.h"

/* Draws the board, the shark's route and its numbered meals as SVG. Given a `mismatch`, it stops
 * where the solvers part and marks the choice of each. */
void draw_game(FILE *out, const shark_board *board, const comparison *mismatch);

#endif
