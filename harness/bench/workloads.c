#include "bench/workloads.h"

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

/* A corridor takes far longer to make than to solve, so a round has few. */
const board_kind board_kinds[BOARD_KINDS] = {
    {"uniform", generate_uniform, 20, 400},  {"crowded", generate_crowded, 20, 400},
    {"sparse", generate_sparse, 20, 400},    {"maze", generate_maze, 20, 400},
    {"corridor", generate_corridor, 20, 30}, {"uniform", generate_uniform, 10, 1600},
    {"uniform", generate_uniform, 5, 6400}};

void add_boards_of_kind(sequence *boards, const board_kind *kind, size_t count, rng *random) {
    for (; count > 0; count--) {
        step next = {.times = 1};
        kind->make(&next.board, kind->side, random);
        sequence_append(boards, &next);
    }
}
