/* The fast player: a right solver on bitboards, which plays and measures games for the harness.
 *
 * The reference is too slow to check millions of boards, and a faulty core would mislead the search
 * at the very point where it goes wrong. So the search steers by this player, and checks most
 * answers against it. The entry point checks the player against the reference, which also decides
 * any disagreement. measures.h and features.h turn its games into feedback. */
#ifndef SHARK_PLAYER_H
#define SHARK_PLAYER_H

#include "game/flood.h"

typedef struct {
    bitboard cells_of[SHARK_MAX_FISH + 1]; /* by fish size at the start; [0] is the empty cells */
    bitboard open, edible;
    spot shark;
    int size;
    int eaten; /* meals since it last grew */

    /* What player_look saw. */
    flood search;
    bitboard tied; /* the nearest edible fish */
    spot prey;     /* the one of them that the rules choose; search.depth steps away */
} player;

void player_start(player *game, const shark_board *board);

/* Searches for the next meal. Returns false if the game is over. */
bool player_look(player *game);

/* Eats the prey that player_look chose. */
void player_eat(player *game);

/* Floods everything that the shark can reach now. */
void player_survey(const player *game, flood *out);

/* The same contract as shark_solve. */
int player_solve(const shark_board *board, shark_trace *trace);

static inline int count_meals(const shark_board *board) {
    shark_trace trace;
    player_solve(board, &trace);
    return trace.count;
}

#endif
