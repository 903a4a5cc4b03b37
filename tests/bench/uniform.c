/* Usage: uniform SEED BOARDS
 * Random testing at its best: uniform boards of any side, checked against the fast player, which
 * gives it many times the executions that the reference would. Dies on a difference or a hang. */
#include "target/ask_core.h"
#include "uniform_board.h"

#include <stdlib.h>
#include <unistd.h>

int main(int count, char **arguments) {
    if (count != 3)
        return EXIT_FAILURE;
    rng random = {strtoull(arguments[1], NULL, 10)};
    for (uint64_t left = strtoull(arguments[2], NULL, 10), done = 0; done < left; done++) {
        shark_board board =
            uniform_board(rng_between(&random, SHARK_MIN_SIDE, SHARK_MAX_SIDE), &random);
        if (done % 256 == 0)
            alarm(2);
        answer core;
        ask_core(shark_solve, &board, true, &core);
        if (compare_with_player(&board, &core) != AGREE)
            abort();
    }
    return EXIT_SUCCESS;
}
