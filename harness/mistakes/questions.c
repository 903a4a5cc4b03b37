#include "mistakes/questions.h"

#include "game/player.h"
#include "search/moves.h"

/* Enough to reach that length about every other time. */
enum { CORRIDOR_EFFORT = 8 };

shark_board long_corridor(rng *random) {
    shark_board board;
    do
        anneal_corridor(&board, SHARK_MAX_SIDE, CORRIDOR_EFFORT, random);
    while (player_solve(&board, NULL) < LARGEST_INFINITY);
    return board;
}

shark_board corridor_with_leg(const shark_board *corridor, int steps) {
    player walker;
    player_start(&walker, corridor);
    shark_board board = *corridor;
    if (player_look(&walker) && steps < walker.search.depth) {
        spot at = bitboard_nth(&walker.search.layers[steps], 0);
        board.cells[walker.prey.row * board.side + walker.prey.col] = 0;
        board.cells[at.row * board.side + at.col] = 1;
    }
    return board;
}
