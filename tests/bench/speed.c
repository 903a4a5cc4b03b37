/* Usage: bench-speed [CORE.so]
 * The core and the fast player, or another core, against the reference, as ratios within one run.
 */
#include "game/player.h"
#include "os/console.h"
#include "reference.h"
#include "search/moves.h"
#include "uniform_board.h"

#include <dlfcn.h>
#include <stdlib.h>

/* Cells of each kind, not boards: a processor learns the branches of a few small boards. */
enum { CELLS = 160000, ROUNDS = 5, SOLVERS = 4 };

typedef int solver(const shark_board *, shark_trace *);

static void full_board(shark_board *board, int side, rng *random) {
    *board = uniform_board(side, random);
}

static void sparse_board(shark_board *board, int side, rng *random) {
    full_board(board, side, random);
    for (int cell = 0; cell < side * side; cell++)
        if (board->cells[cell] != SHARK_MARK && !rng_one_in(random, 10))
            board->cells[cell] = 0;
}

static void corridor_board(shark_board *board, int side, rng *random) {
    anneal_corridor(board, side, 1, random);
}

static int portable_player(const shark_board *board, shark_trace *trace) {
    flood_may_use_avx2 = false;
    int total = player_solve(board, trace);
    flood_may_use_avx2 = true;
    return total;
}

/* Microseconds a board, over at least 30 ms. */
static double time_solver(solver *solve, const shark_board boards[], const int totals[],
                          int count) {
    int passes = 0;
    double start = now();
    for (; now() - start < 0.03; passes++) {
        for (int i = 0; i < count; i++) {
            if (solve(&boards[i], NULL) != totals[i]) {
                note("The solvers disagree; run scripts/fuzz.");
                exit(EXIT_FINDING);
            }
        }
    }
    return (now() - start) * 1e6 / passes / count;
}

/* The solvers take turns, and each keeps its best, so that a busy moment skews no ratio.
 * One pass of the reference is long enough. */
static void time_all(solver *const solvers[], board_maker *make, int side, double best[]) {
    int count = CELLS / (side * side);
    g_autofree shark_board *boards = g_new0(shark_board, count);
    g_autofree int *totals = g_new(int, count);
    rng random = {1};
    for (int i = 0; i < count; i++) {
        make(&boards[i], side, &random);
        totals[i] = reference_solve(&boards[i], NULL);
    }
    for (int round = 0; round < ROUNDS; round++)
        for (int i = round > 0; i < SOLVERS && solvers[i]; i++)
            best[i] =
                fmin(round ? best[i] : INFINITY, time_solver(solvers[i], boards, totals, count));
}

int main(int count, char **arguments) {
    static const struct {
        const char *name;
        board_maker *make;
        int side;
    } kinds[] = {{"uniform", full_board, 20},      {"crowded", generate_crowded, 20},
                 {"sparse", sparse_board, 20},     {"maze", generate_maze, 20},
                 {"corridor", corridor_board, 20}, {"uniform", full_board, 10},
                 {"uniform", full_board, 5}};
    solver *solvers[SOLVERS] = {reference_solve, shark_solve, player_solve, portable_player};
    if (count > 1) {
        void *library = dlopen(arguments[1], RTLD_NOW);
        *(void **)&solvers[2] = library ? dlsym(library, "shark_solve") : NULL;
        solvers[3] = NULL;
    }
    if (!solvers[2]) {
        note("cannot load the core: %s", dlerror());
        return EXIT_UNTESTED;
    }
    say("| Boards | Reference, µs | Stock core, µs | Stock vs reference | %s "
        "|\n|---|--:|--:|--:|--:|--:|",
        count > 1 ? "Yours vs reference | Yours vs stock"
                  : "Player vs core | Portable player vs core");
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        double best[SOLVERS] = {0};
        time_all(solvers, kinds[i].make, kinds[i].side, best);
        say("| %s %d×%d | %.1f | %.2f | %.1f× | %.2f× | %.2f× |", kinds[i].name, kinds[i].side,
            kinds[i].side, best[0], best[1], best[0] / best[1], best[count == 1] / best[2],
            best[1] / best[count > 1 ? 2 : 3]);
    }
    return EXIT_CLEAN;
}
