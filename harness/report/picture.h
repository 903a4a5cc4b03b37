/* Games as SVG, for the caller to g_free. */
#ifndef SHARK_PICTURE_H
#define SHARK_PICTURE_H

#include "triage/finding.h"

/* The board, the shark's route and its numbered meals. */
char *draw_game(const shark_board *board);

/* The same, up to where the subject's game parts from the right one, and then the route of each. */
char *draw_finding(const finding *found);

#endif
