#include "bench/bench.h"
#include "cli.h"

static exit_status run(options *given, GError **error) {
    /* The flags are meant for the user's own cores. */
    core chosen = given->against ? given->core : (core){.timeout = given->core.timeout};
    chosen.sources = given->against;
    core *old = core_open(chosen, error);
    return old ? bench_run(&given->plan, old, error) : EXIT_UNTESTED;
}

static const char help[] =
    "Usage: sharkfuzz bench [--core FILE] [--against FILE] [OPTIONS]\n\n"
    "Checks that both cores are right, and then times them in turn on the same boards.\n"
    "Exits with 1 if either is wrong.\n\n" CORE_HELP
    "  --against FILE     a source of the old core; repeatable (default: core/solve.c)\n"
    "  --max-slowdown RATIO\n"
    "                     exit with 1 if, beyond noise, the new core takes over RATIO\n"
    "                     times as long on any kind of board\n\n"
    "Example:\n  sharkfuzz bench --core solve.c --against old/solve.c --max-slowdown 1.1\n";

const subcommand bench_command = {"bench", "time one core beside another", help, run};
