#include "cli.h"
#include "mutants/mutants.h"

static exit_status run(options *given, GError **error) {
    if (given->plan.seconds == 0)
        given->plan.seconds = 45;
    return locate_run(&given->plan, error);
}

static const char help[] =
    "Usage: sharkfuzz locate [OPTIONS] PATH...\n\n"
    "Takes failing boards, and lists at most five suspect lines, likeliest first. The\n"
    "evidence for a line is a small change to it that fixes those boards and others like\n"
    "them. Exits with 1 if a board fails, and with 0 if none does.\n\n" CORE_HELP SANITIZER_HELP
    "  --time SECONDS     the most to spend on trying changes (default: 45)\n"
    "  --jobs N           changes at once (default: one a processor)\n"
    "  --out DIR          for the summary (default: sharkfuzz-locate)\n\n"
    "Example:\n  sharkfuzz locate --core my_core.c sharkfuzz-out/findings\n";

const subcommand locate_command = {
    "locate",          "list the lines of a core that may be wrong", help, run, 1, INT_MAX,
    "sharkfuzz-locate"};
