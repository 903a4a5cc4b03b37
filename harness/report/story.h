/* A game in words. */
#ifndef SHARK_STORY_H
#define SHARK_STORY_H

#include "os/text.h"
#include "shark.h"

/* Appends a table of the meals, and why the game ended. A game of over `most_rows` meals is shown
 * by its first and last ones, and those around `marked`. That is the meal, counted from 0, at which
 * another game goes wrong; or -1. */
void tell_game(GString *out, const shark_board *board, int most_rows, int marked);

#endif
