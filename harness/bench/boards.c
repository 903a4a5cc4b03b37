#include "bench/boards.h"

/* Of each kind: cells and not boards, since a processor learns the branches of a few small
 * boards. */
enum { CELLS = 160000 };

/* Of a sparse board's cells, one in this many keeps its fish. */
enum { SPARSENESS = 10 };

static void generate_sparse(shark_board *board, int side, rng *random) {
    generate_uniform(board, side, random);
    for (int cell = 0; cell < side * side; cell++)
        if (board->cells[cell] != SHARK_MARK && !rng_one_in(random, SPARSENESS))
            board->cells[cell] = 0;
}

static void generate_corridor(shark_board *board, int side, rng *random) {
    anneal_corridor(board, side, 1, random);
}

const board_kind board_kinds[BOARD_KINDS] = {
    {"uniform", generate_uniform, 20},   {"crowded", generate_crowded, 20},
    {"sparse", generate_sparse, 20},     {"maze", generate_maze, 20},
    {"corridor", generate_corridor, 20}, {"uniform", generate_uniform, 10},
    {"uniform", generate_uniform, 5}};

sequence boards_of_kind(const board_kind *kind) {
    sequence boards = {0};
    rng random = {1};
    for (int left = CELLS / (kind->side * kind->side); left > 0; left--) {
        step next = {.times = 1};
        kind->make(&next.board, kind->side, &random);
        sequence_append(&boards, &next);
    }
    return boards;
}
