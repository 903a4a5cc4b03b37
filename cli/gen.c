#include "cli.h"

static exit_status run(options *given, GError **error) {
    GStrv words = given->plan.paths;
    uint64_t seed =
        words[0] ? parse_whole(given, "seed", words[0], 0, INT64_MAX, error) : given->plan.seed;
    if (words[0] && words[1])
        seed ^= rng_next(&(rng){parse_whole(given, "seed", words[1], 0, INT64_MAX, error)});
    if (!*error)
        fputs(text_of(SINGLE(generate_board(seed))), stdout);
    return status_of(false, !*error);
}

static const char help[] =
    "Usage: sharkfuzz gen [--seed N]\n"
    "       sharkfuzz gen SEED [TEST]\n\n"
    "Prints one board: a scatter, a maze, a long corridor or a wide fan.\n\n"
    "  --seed N   the same seed gives the same board (default: a new one each time);\n"
    "             other tools pass it bare, and quicktest adds a test number\n\n"
    "Example:\n  sharkfuzz gen --seed 7 | sharkfuzz solve\n";

const subcommand gen_command = {
    "gen", "print one board, for other stress-testing tools", help, run, 0, 2};
