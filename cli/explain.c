#include "commands.h"
#include "report/picture.h"
#include "report/story.h"
#include "store/boards.h"

static const char *colour_of(int cell) {
    if (cell == SHARK_MARK)
        return "1;36";
    if (cell == 0)
        return "2";
    if (cell == SHARK_START_SIZE)
        return "33";
    return cell < SHARK_START_SIZE ? "32" : "31";
}

static void print_grid(const shark_board *board) {
    bool colour = wants_colour(stdout);
    int shark = shark_board_find_shark(board);
    int shark_row = shark / board->side + 1;
    int shark_col = shark % board->side + 1;
    printf("    ");
    for (int col = 0; col < board->side; col++)
        printf("%3d", col + 1);
    for (int cell = 0; cell < board->side * board->side; cell++) {
        int content = board->cells[cell];
        if (cell % board->side == 0)
            printf("\n%3d|", cell / board->side + 1);
        if (colour)
            printf("  \033[%sm%c\033[0m", colour_of(content), ".123456  S"[content]);
        else
            printf("  %c", ".123456  S"[content]);
    }
    printf("\n\nThe shark (S) starts at row %d, column %d, at size %d.\n", shark_row, shark_col,
           SHARK_START_SIZE);
}

static exit_status run(int count, char **arguments, GError **error) {
    const char *svg = NULL;
    const option_spec options[] = {{"svg", .string = &svg}, {0}};
    char **files = parse_options(&explain_command, count, arguments, options, 1, 1, error);
    if (files && is_folder(*files))
        return usage_error(&explain_command, error, "%s is a folder; name one board", *files);
    g_autoptr(GPtrArray) loaded = files ? boards_load_named(files, error) : NULL;
    if (!loaded)
        return EXIT_UNTESTED;
    shark_board board = *board_in(loaded->pdata[0]);
    if (svg && is_within(svg, *files)) {
        refuse(error, "--svg would overwrite the board, %s", *files);
        return EXIT_UNTESTED;
    }

    print_grid(&board);
    g_autoptr(GString) story = g_string_new(NULL);
    tell_game(story, &board, SHARK_MAX_CELLS, -1);
    fputs(story->str, stdout);
    fflush(stdout);
    g_autofree char *picture = svg ? draw_game(&board) : NULL;
    if (svg && write_file(svg, picture, error))
        note("Drew %s", svg);
    return status_of(false, !*error);
}

const subcommand explain_command = {
    "explain", "show a game meal by meal",
    "Usage: sharkfuzz explain FILE [--svg OUT]\n\n"
    "Shows the board, each meal with the running time, the shark's growth, and why\n"
    "the game ends. Rows and columns count from 1. FILE may be a raw artifact, or - for\n"
    "standard input.\n\n"
    "  --svg OUT   also draw the route and the numbered meals to the file OUT\n\n"
    "Example:\n"
    "  sharkfuzz explain corpus/examples/detour.in --svg detour.svg\n",
    run};
