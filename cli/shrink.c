#include "commands.h"
#include "system/files.h"
#include "system/status.h"
#include "trial.h"

static int run(int count, char **arguments) {
    const char *sanitizer = NULL;
    const option_spec options[] = {{"sanitizer", .string = &sanitizer}, {0}};
    operands paths = parse_options(&shrink_command, count, arguments, options, 1, 1);
    if (is_folder(paths.items[0]))
        usage_error(&shrink_command, text_of("%s is a folder; name one board", paths.items[0]).s);
    board_list files = boards_load_named(paths.items, 1);
    board_file *file = &files.items[0];
    core_probe probe = probe_open(sanitizer);

    trial failure;
    bool failed = try_core(&probe, &file->board, &failure);
    if (failed) {
        int side = file->board.side;
        shrink_failure(&probe, &file->board, &failure);
        finding found = describe_failure(&probe, file, &failure);
        fputs(board_text(&file->board).s, stdout);
        note("%s: %s\n%sShrunk from N=%d to N=%d.", found.kind, found.headline.s, found.details.s,
             side, file->board.side);
    } else if (!interrupted()) {
        note("The core passes %s, so there is nothing to shrink.", file->path);
    }
    probe_close(&probe);
    boards_free(&files);
    return failed ? EXIT_FINDING : interrupted() ? EXIT_INTERRUPTED : EXIT_CLEAN;
}

const subcommand shrink_command = {
    "shrink", "find a smaller board on which the core fails in the same way",
    "Usage: sharkfuzz shrink [--sanitizer address|memory] FILE\n\n"
    "Prints the smallest board it can find on which the core fails as it does on FILE.\n"
    "Only the board goes to standard output. Exits with 1 if FILE fails, 0 if it passes.\n\n"
    "  --sanitizer NAME   address (ASan and UBSan, the default) or memory (MSan)\n\n"
    "Example:\n"
    "  sharkfuzz shrink crash-5ba93c9d > small.in\n",
    run};
