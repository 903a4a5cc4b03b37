#include "commands.h"
#include "corpus/replay.h"

static exit_status run(int count, char **arguments, GError **error) {
    g_auto(core_options) given = {0};
    const option_spec options[] = {
        CORE_OPTIONS(given), {"sanitizer", .string = &given.sanitizer}, {0}};
    char **paths = parse_options(&shrink_command, count, arguments, options, 1, 1, error);
    if (paths && is_folder(*paths))
        return usage_error(&shrink_command, error, "%s is a folder; name one board", *paths);
    g_autoptr(core) tested = open_core(&shrink_command, &given, error);
    return paths && tested ? shrink_run(tested, *paths, error) : EXIT_UNTESTED;
}

const subcommand shrink_command = {
    "shrink", "find a smaller board on which the core fails in the same way",
    "Usage: sharkfuzz shrink [OPTIONS] FILE\n\n"
    "Prints the smallest board it can find on which the core fails as it does on FILE.\n"
    "Only the board goes to standard output. Exits with 1 if FILE fails, 0 if it passes.\n\n"
    "  --sanitizer NAME   address (ASan and UBSan, the default) or memory (MSan)\n" CORE_HELP "\n"
    "Example:\n"
    "  sharkfuzz shrink crash-5ba93c9d > small.in\n",
    run};
