/* Usage: uniform SEED BOARDS
 * Random testing at its best: uniform boards of any side, checked against the fast player, which
 * gives it many times the executions that the reference would. Aborts on a difference. */
#include "game/player.h"
#include "target/tally.h"
#include "uniform_board.h"

#include <stdlib.h>
#include <string.h>

int main(int count, char **arguments) {
    if (count != 3)
        return EXIT_FAILURE;
    rng random = {strtoull(arguments[1], NULL, 10)};
    tally *shared = tally_of_campaign();
    for (uint64_t left = strtoull(arguments[2], NULL, 10); left > 0; left--) {
        shark_board board =
            uniform_board(rng_between(&random, SHARK_MIN_SIDE, SHARK_MAX_SIDE), &random);
        shark_trace got;
        shark_trace expected;
        tally_begin(shared, &board);
        if (shark_solve(&board, &got) != player_solve(&board, &expected) ||
            got.count != expected.count ||
            memcmp(got.meals, expected.meals, (size_t)got.count * sizeof got.meals[0]) != 0)
            abort();
        tally_end(shared);
    }
    return EXIT_SUCCESS;
}
