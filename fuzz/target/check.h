/* Checks the core on one board inside an engine's process, and keeps the tally of it. */
#ifndef SHARK_CHECK_H
#define SHARK_CHECK_H

#include "target/ask_core.h"

/* Calls the core both ways, against the reference. Ends the process on a difference. */
void check_input(const shark_board *board);

/* Calls the core once, against the fast player, and asks the reference only about a difference.
 * The sites in `focus` are awake. Returns the number of meals. */
int screen_board(const shark_board *board, int focus);

#endif
