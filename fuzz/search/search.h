/* The search: the one source of new boards, for campaigns, hunts and the bare target.
 *
 * An engine's mutations seldom build a corridor of 250 steps, or drive a counter until it wraps. So
 * the search anneals boards on goals: measures of the game, and numbers inside the code under test.
 * The rest of its time goes to random boards, constructed ones and the entries of tables. It works
 * in bursts, and runs each board that it makes on one build. No move knows of any fault, and
 * knobs.h holds the numbers that tune it. */
#ifndef SHARK_SEARCH_H
#define SHARK_SEARCH_H

#include "search/searcher.h"

/* Takes in a board from elsewhere, as a parent and for its measures, without running it. */
void search_adopt(search_state *state, const shark_board *board);

/* Runs the others' finds, searches for some hundredths of a second or now and then for longer, and
 * posts its own finds. */
void search_burst(searcher *self);

#endif
