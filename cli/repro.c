#include "cli.h"

static exit_status run(options *given, GError **error) {
    if (given->gdb && (given->plan.paths[1] || is_folder(*given->plan.paths)))
        return usage_error(given, error, "--gdb takes one file");
    return (given->gdb ? debugger_run : repro_run)(&given->plan, error);
}

static const char help[] =
    "Usage: sharkfuzz repro [OPTIONS] PATH...\n\n"
    "Runs the core on each board under a campaign's sanitizers, and at -O2 under gcc\n"
    "and clang. Checks it against the reference, and against NAME.out where there is one.\n"
    "A PATH is a board, a sequence, a raw artifact, a folder of them, or - for standard "
    "input.\n\n" SANITIZER_HELP CORE_HELP
    "  --also-corpus DIR  more boards, from a folder that may be empty; repeatable\n"
    "  --gdb              run one file under gdb, which stops at the fault\n\n"
    "Example:\n  sharkfuzz repro corpus\n";

const subcommand repro_command = {
    "repro", "replay boards: the core against the reference", help, run, 1, INT_MAX};
