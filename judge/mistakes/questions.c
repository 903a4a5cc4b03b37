#include "mistakes/mistakes.h"

/* This is enough to reach that length about every other time. */
enum { CORRIDOR_EFFORT = 8 };

shark_board long_corridor(rng *random) {
    shark_board board;
    do
        anneal_corridor(&board, SHARK_MAX_SIDE, CORRIDOR_EFFORT, random);
    while (fast_solve(&board, NULL) < LARGEST_INFINITY);
    return board;
}

shark_board corridor_with_leg(const shark_board *corridor, int steps) {
    game_state walker;
    game_start(&walker, corridor);
    shark_board board = *corridor;
    if (game_find_prey(&walker) && steps < walker.search.depth) {
        spot at = bitboard_nth(&walker.search.layers[steps], 0);
        board.cells[walker.prey.row * board.side + walker.prey.col] = 0;
        board.cells[at.row * board.side + at.col] = 1;
    }
    return board;
}
