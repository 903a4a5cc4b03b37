#include "cli.h"

static const char *colour_of(int cell) {
    if (cell == SHARK_MARK || cell == 0)
        return cell ? "1;36" : "2";
    if (cell == SHARK_START_SIZE)
        return "33";
    return cell < SHARK_START_SIZE ? "32" : "31";
}

static void print_grid(const shark_board *board) {
    bool colour = is_terminal(stdout) && !(g_getenv("NO_COLOR") && *g_getenv("NO_COLOR"));
    div_t shark = div(shark_board_find_shark(board), board->side);
    printf("    ");
    for (int col = 0; col < board->side; col++)
        printf("%3d", col + 1);
    for (int cell = 0; cell < board->side * board->side; cell++) {
        int content = board->cells[cell];
        int sign = content == SHARK_MARK ? 'S' : content ? '0' + content : '.';
        if (cell % board->side == 0)
            printf("\n%3d|", cell / board->side + 1);
        if (colour)
            printf("  \033[%sm%c\033[0m", colour_of(content), sign);
        else
            printf("  %c", sign);
    }
    printf("\n\nThe shark (S) starts at row %d, column %d, at size %d.\n", shark.quot + 1,
           shark.rem + 1, SHARK_START_SIZE);
}

static exit_status run(options *given, GError **error) {
    const char *path = *given->plan.paths;
    if (is_folder(path))
        return usage_error(given, error, "%s is a folder; name one board", path);
    if (given->svg && is_within(given->svg, path))
        return usage_error(given, error, "--svg would overwrite the board, %s", path);
    const GPtrArray *loaded = boards_load_named(given->plan.paths, error);
    if (!loaded)
        return EXIT_UNTESTED;
    const shark_board *board = board_in(loaded->pdata[0]);
    print_grid(board);
    print_line(stdout, g_strchomp(game_table(board, SHARK_MAX_CELLS, 0)));
    if (given->svg && write_file(given->svg, draw_game(board), error))
        note("Drew %s", given->svg);
    return status_of(false, !*error);
}

static const char help[] =
    "Usage: sharkfuzz explain FILE [--svg OUT]\n\n"
    "Shows the board, each meal with the running time, the shark's growth, and why\n"
    "the game ends. Rows and columns count from 1. FILE may be a raw artifact, or - for\n"
    "standard input.\n\n"
    "  --svg OUT   also draw the route and the numbered meals to the file OUT\n\n"
    "Example:\n  sharkfuzz explain corpus/examples/detour.in --svg detour.svg\n";

const subcommand explain_command = {"explain", "show a game meal by meal", help, run, 1, 1};
