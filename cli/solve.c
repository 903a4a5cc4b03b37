#include "commands.h"
#include "reference.h"
#include "store/boards.h"

static exit_status run(int count, char **arguments, GError **error) {
    char **files =
        parse_options(&solve_command, count, arguments, (option_spec[]){{0}}, 0, 1, error);
    shark_board board;
    if (!files || !read_board(*files ? *files : "-", &board, error))
        return EXIT_UNTESTED;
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
