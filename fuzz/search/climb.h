#ifndef SHARK_CLIMB_H
#define SHARK_CLIMB_H

#include "search/searcher.h"

/* Anneals `board` on one goal by local edits, and leaves it at the best that it met. */
void climb(searcher *self, int goal, shark_board *board, double seconds);

#endif
