#include "commands.h"
#include "random.h"
#include "search/mutations.h"
#include "store/boards.h"

static exit_status run(int count, char **arguments, GError **error) {
    uint64_t seed = fresh_seed();
    uint64_t test = 0;
    const option_spec options[] = {{"seed", .seed = &seed}, {0}};
    char **rest = parse_options(&gen_command, count, arguments, options, 0, 2, error);
    if (!rest || (rest[0] && !parse_seed(&gen_command, rest[0], &seed, error)) ||
        (rest[0] && rest[1] && !parse_seed(&gen_command, rest[1], &test, error)))
        return EXIT_UNTESTED;
    if (rest[0] && rest[1])
        seed ^= rng_next(&(rng){test});
    g_autofree char *text = text_of(SINGLE(generate_board(seed)));
    fputs(text, stdout);
    return EXIT_CLEAN;
}

const subcommand gen_command = {
    "gen", "print one board, for other stress-testing tools",
    "Usage: sharkfuzz gen [--seed N]\n"
    "       sharkfuzz gen SEED [TEST]\n\n"
    "Prints one board: a scatter, a maze, a long corridor or a wide fan.\n\n"
    "  --seed N   the same seed gives the same board (default: a new one each time);\n"
    "             other tools pass it bare, and quicktest adds a test number\n\n"
    "Example:\n"
    "  sharkfuzz gen --seed 7 | sharkfuzz solve\n",
    run};
