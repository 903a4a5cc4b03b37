/* The boards with which every search of a core opens.
 *
 * A stamp that marks cells as seen goes wrong when it comes round to a mark that a larger board
 * left. No goal leads there, so the opening has long runs of tiny boards between large ones. A
 * core may keep its marks only with a trace, or only without, so they are made both ways. */
#ifndef SHARK_OPENING_H
#define SHARK_OPENING_H

#include "search/search.h"

/* Sets the proposal with that number, counted from 0. Returns false past the last. */
bool opening_proposal(int number, proposal *out);

#endif
