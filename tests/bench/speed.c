/* The core and the fast player against the reference, as ratios within one run. */
#include "game/player.h"
#include "reference.h"
#include "search/moves.h"
#include "system/status.h"
#include "uniform_board.h"

#include <stdlib.h>

enum { BOARDS = 200, ROUNDS = 5 };

typedef int solver(const shark_board *, shark_trace *);

static shark_board full_board(rng *random) {
    return uniform_board(SHARK_MAX_SIDE, random);
}

static shark_board sparse_board(rng *random) {
    shark_board board = full_board(random);
    for (int cell = 0; cell < SHARK_MAX_CELLS; cell++)
        if (board.cells[cell] != SHARK_MARK && !rng_one_in(random, 10))
            board.cells[cell] = 0;
    return board;
}

static shark_board maze_board(rng *random) {
    shark_board board = {0};
    while (board.side != SHARK_MAX_SIDE)
        fresh_maze(&board, random);
    return board;
}

static shark_board small_board(rng *random) {
    return uniform_board(5, random);
}

/* Microseconds a board, over at least 50 ms. */
static double time_solver(solver *solve, const shark_board boards[], long expected_sum) {
    int passes = 0;
    double start = now();
    for (; now() - start < 0.05; passes++) {
        long sum = 0;
        for (int i = 0; i < BOARDS; i++)
            sum += solve(&boards[i], NULL);
        if (sum != expected_sum)
            die("the solvers disagree; run scripts/fuzz");
    }
    return (now() - start) * 1e6 / passes / BOARDS;
}

int main(void) {
    static const struct {
        const char *name;
        shark_board (*make)(rng *);
    } kinds[] = {{"uniform 20×20", full_board},
                 {"sparse 20×20", sparse_board},
                 {"maze 20×20", maze_board},
                 {"uniform 5×5", small_board}};
    solver *const solvers[] = {reference_solve, shark_solve, player_solve};
    static shark_board boards[BOARDS];
    rng random = {1};

    puts("| Boards | Reference, µs | Core, µs | Player, µs | Core vs reference | Player vs core |\n"
         "|---|--:|--:|--:|--:|--:|");
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        long sum = 0;
        for (int i = 0; i < BOARDS; i++) {
            boards[i] = kinds[kind].make(&random);
            sum += reference_solve(&boards[i], NULL);
        }
        /* The solvers take turns, and each keeps its best, so that a busy moment skews no ratio. */
        double best[] = {INFINITY, INFINITY, INFINITY};
        for (int round = 0; round < ROUNDS; round++)
            for (size_t i = 0; i < COUNT_OF(solvers); i++)
                best[i] = fmin(best[i], time_solver(solvers[i], boards, sum));
        printf("| %s | %.1f | %.2f | %.2f | %.1f× | %.1f× |\n", kinds[kind].name, best[0], best[1],
               best[2], best[0] / best[1], best[1] / best[2]);
    }
    return EXIT_SUCCESS;
}
