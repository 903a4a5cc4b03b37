#include "cli.h"

static exit_status run(options *given, GError **error) {
    if (is_folder(*given->plan.paths))
        return usage_error(given, error, "%s is a folder; name one board", *given->plan.paths);
    return shrink_run(&given->plan, error);
}

static const char help[] =
    "Usage: sharkfuzz shrink [OPTIONS] FILE\n\n"
    "Prints the smallest board it can find on which the core fails as it does on FILE.\n"
    "Only the board goes to standard output. Exits with 1 if FILE fails, 0 if it "
    "passes.\n\n" SANITIZER_HELP CORE_HELP "\n"
    "Example:\n  sharkfuzz shrink crash-5ba93c9d > small.in\n";

const subcommand shrink_command = {
    "shrink", "find a smaller board on which the core fails in the same way", help, run, 1, 1};
