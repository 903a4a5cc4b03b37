/* Usage: uniform SEED BOARDS
 * Random testing: uniform boards of any side. Dies on a difference or a hang. */
#include "baseline.h"
#include "search/moves.h"

#include <unistd.h>

int main(int count, char **arguments) {
    if (count != 3)
        return EXIT_FAILURE;
    rng random = {strtoull(arguments[1], NULL, 10)};
    uint64_t boards = strtoull(arguments[2], NULL, 10);
    for (uint64_t done = 0; done < boards; done++) {
        shark_board board;
        generate_uniform(&board, rng_between(&random, SHARK_MIN_SIDE, SHARK_MAX_SIDE), &random);
        if (done % 256 == 0)
            alarm(2);
        check_core(&board);
    }
    return EXIT_SUCCESS;
}
