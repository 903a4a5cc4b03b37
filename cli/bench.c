#include "bench/bench.h"

#include "commands.h"

static exit_status run(int count, char **arguments, GError **error) {
    g_auto(core_options) given = {0};
    g_auto(core_options) other = {0};
    bench_plan plan = {0};
    const option_spec options[] = {CORE_OPTIONS(given),
                                   {"against", .list = &other.choice.sources},
                                   {"max-slowdown", .ratio = &plan.max_slowdown},
                                   {0}};
    if (!parse_options(&bench_command, count, arguments, options, 0, 0, error))
        return EXIT_UNTESTED;
    other.choice.timeout = given.choice.timeout;
    if (other.choice.sources) {
        other.choice.cflags = given.choice.cflags;
        other.choice.compiler = given.choice.compiler;
    }
    g_autoptr(core) tested = open_core(&bench_command, &given, error);
    g_autoptr(core) against = open_core(&bench_command, &other, error);
    plan.tested = tested;
    plan.against = against;
    return tested && against ? bench_run(&plan, error) : EXIT_UNTESTED;
}

const subcommand bench_command = {
    "bench", "time one core beside another",
    "Usage: sharkfuzz bench [--core FILE] [--against FILE] [OPTIONS]\n\n"
    "Checks that both cores are right, and then times them in turn on the same boards.\n"
    "Exits with 1 if either is wrong.\n\n" CORE_HELP
    "  --against FILE     a source of the old core; repeatable (default: the stock core)\n"
    "  --max-slowdown RATIO\n"
    "                     exit with 1 if, beyond noise, the new core takes over RATIO\n"
    "                     times as long on any kind of board\n\n"
    "Example:\n"
    "  sharkfuzz bench --core solve.c --against old/solve.c --max-slowdown 1.1\n",
    run};
