#ifndef SHARK_PICTURE_H
#define SHARK_PICTURE_H

#include "compare.h"

/* The board, the shark's route and its numbered meals, as SVG for the caller to g_free. Given a
 * `mismatch`, it stops where the games part and marks the choice of each. */
char *draw_game(const shark_board *board, const comparison *mismatch, bool of_core);

#endif
