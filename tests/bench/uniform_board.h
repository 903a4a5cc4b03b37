#ifndef SHARK_UNIFORM_BOARD_H
#define SHARK_UNIFORM_BOARD_H

#include "random.h"
#include "shark.h"

/* Every cell is 0 to 6 with equal odds, and the shark is anywhere. */
static inline shark_board uniform_board(int side, rng *random) {
    shark_board board = {.side = (uint8_t)side};
    for (int cell = 0; cell < side * side; cell++)
        board.cells[cell] = (uint8_t)rng_below(random, SHARK_MAX_FISH + 1);
    board.cells[rng_below(random, side * side)] = SHARK_MARK;
    return board;
}

#endif
