#include "boards.h"
#include "commands.h"
#include "reference.h"
#include "system/status.h"

static int run(int count, char **arguments) {
    operands files = parse_options(&solve_command, count, arguments, (option_spec[]){{0}}, 0, 1);
    shark_board board = read_board(files.count ? files.items[0] : "-");
    printf("%d\n", reference_solve(&board, NULL));
    return EXIT_CLEAN;
}

const subcommand solve_command = {
    "solve", "print a board's total time",
    "Usage: sharkfuzz solve [FILE]\n\n"
    "Prints the reference's total time for a board, and nothing else.\n"
    "Reads standard input if FILE is missing or is -.\n\n"
    "Example:\n"
    "  echo '2  9 1  1 0' | sharkfuzz solve\n",
    run};
