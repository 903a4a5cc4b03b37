#include "commands.h"
#include "corpus/replay.h"

static exit_status run(int count, char **arguments, GError **error) {
    g_auto(core_options) given = {0};
    g_auto(GStrv) more = NULL;
    bool debug = false;
    const option_spec options[] = {CORE_OPTIONS(given),
                                   {"sanitizer", .string = &given.sanitizer},
                                   {"also-corpus", .list = &more},
                                   {"gdb", .flag = &debug},
                                   {0}};
    char **paths = parse_options(&repro_command, count, arguments, options, 1, INT_MAX, error);
    if (paths && debug && (paths[1] || is_folder(*paths)))
        return usage_error(&repro_command, error, "--gdb takes one file");
    g_autoptr(core) tested = open_core(&repro_command, &given, error);
    if (!paths || !tested)
        return EXIT_UNTESTED;
    return debug ? debugger_run(tested, *paths, error) : repro_run(tested, paths, more, error);
}

const subcommand repro_command = {
    "repro", "replay boards: the core against the reference",
    "Usage: sharkfuzz repro [OPTIONS] PATH...\n\n"
    "Runs the core on each board under a campaign's sanitizers, and at -O2 under gcc\n"
    "and clang. Checks it against the reference, and against NAME.out where there is one.\n"
    "A PATH is a board, a sequence, a raw artifact, a folder of them, or - for standard input.\n\n"
    "  --sanitizer NAME   address (ASan and UBSan, the default) or memory (MSan)\n" CORE_HELP
    "  --also-corpus DIR  more boards, from a folder that may be empty; repeatable\n"
    "  --gdb              run one file under gdb, which stops at the fault\n\n"
    "Example:\n"
    "  sharkfuzz repro corpus\n",
    run};
