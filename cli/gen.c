#include "boards.h"
#include "commands.h"
#include "search/mutator.h"
#include "system/status.h"

static int run(int count, char **arguments) {
    uint64_t seed = fresh_seed();
    const option_spec options[] = {{"seed", .seed = &seed}, {0}};
    operands rest = parse_options(&gen_command, count, arguments, options, 0, 1);
    shark_board board = generate_board(rest.count ? parse_seed(&gen_command, rest.items[0]) : seed);
    fputs(board_text(&board).s, stdout);
    return EXIT_CLEAN;
}

const subcommand gen_command = {
    "gen", "print one board, for other stress-testing tools",
    "Usage: sharkfuzz gen [--seed N]\n\n"
    "Prints one board: a scatter, a maze, a long corridor or a wide fan.\n\n"
    "  --seed N   the same seed gives the same board (default: a new one each time);\n"
    "             a bare N works too, for tools that pass it that way\n\n"
    "Example:\n"
    "  sharkfuzz gen --seed 7 | sharkfuzz solve\n",
    run};
