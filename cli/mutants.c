#include "mutants/mutants.h"
#include "cli.h"

static exit_status run(options *given, GError **error) {
    return mutants_run(&given->plan, error);
}

static const char help[] =
    "Usage: sharkfuzz mutants [OPTIONS]\n\n"
    "Changes the core or its headers in one small way at a time, replays the corpus on\n"
    "each mutant, and lists those that pass.\n\n" CORE_HELP
    "  --time SECONDS     give each survivor a campaign of this length (default: none)\n"
    "  --jobs N           mutants at once (default: one a processor)\n"
    "  --since REVISION   only the lines that have changed since that git revision\n" CORPUS_HELP
    "  --out DIR          for the summary, and boards that kill a survivor\n"
    "                     (default: sharkfuzz-mutants)\n\n"
    "Example:\n  sharkfuzz mutants --core my_core.c --time 10\n";

const subcommand mutants_command = {
    "mutants",          "see which small changes to a core would go uncaught", help, run, 0, 0,
    "sharkfuzz-mutants"};
