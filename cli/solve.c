#include "cli.h"

static exit_status run(options *given, GError **error) {
    shark_board board;
    if (read_board(*given->plan.paths ? *given->plan.paths : "-", &board, error))
        printf("%d\n", reference_solve(&board, NULL));
    return status_of(false, !*error);
}

static const char help[] = "Usage: sharkfuzz solve [FILE]\n\n"
                           "Prints the reference's total time for a board, and nothing else.\n"
                           "Reads standard input if FILE is missing or is -.\n\n"
                           "Example:\n  echo '2  9 1  1 0' | sharkfuzz solve\n";

const subcommand solve_command = {"solve", "print a board's total time", help, run, 0, 1};
