/* A game in words. */
#ifndef SHARK_STORY_H
#define SHARK_STORY_H

#include "shark.h"
#include "system/text.h"

/* A table of the meals, and why the game ended. A game of over `most_rows` meals is shown by its
 * first and last ones. The caller frees the result. */
char *tell_game(const shark_board *board, int most_rows);

/* What is special about the board, as "  - ..." lines; perhaps none. */
text tell_oddities(const shark_board *board);

#endif
