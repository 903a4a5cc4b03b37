/* This folder is the command line. Each command has a small file here with its help, which calls
 * the harness and returns the exit status. */
#ifndef SHARK_CLI_H
#define SHARK_CLI_H

#include "corpus/corpus.h"

/* This holds every option. The plan's `paths` are the operands. */
typedef struct {
    run_plan plan;
    core core;
    GStrv corpora, also_corpora, against, boards, after_dashes;
    const char *sanitizer, *svg, *language;
    uint64_t jobs;
    bool gdb, sanitize, cold;
} options;

typedef struct {
    const char *name, *summary;
    const char *help; /* The command takes just the options that this lists. */
    exit_status (*run)(options *given, GError **error);
    int least_operands, most_operands;
    const char *usual_out;
} subcommand;

extern const subcommand solve_command, explain_command, fuzz_command, repro_command, shrink_command,
    locate_command, corpus_command, mutants_command, bench_command, hunt_command, gen_command;

/* arguments[0] is the command's name. Opens the core, for a command that takes one. After a
 * mistake, every good option is still stored. --help ends the program. */
bool parse_options(const subcommand *self, char **arguments, options *given, GError **error);

uint64_t parse_whole(const options *given, const char *name, const char *value, guint64 least,
                     guint64 most, GError **error);

/* Sets the error unless there is one already, and is EXIT_UNTESTED. */
#define usage_error(given, error, ...) refuse_usage(given, formatted(__VA_ARGS__), error)
exit_status refuse_usage(const options *given, const char *problem, GError **error);

#define CORE_HELP                                                                                  \
    "  --core FILE        a C or C++ source to test; repeatable (default: core/solve.c)\n"         \
    "  --cflags FLAGS     for compiling those, such as -mavx2\n"                                   \
    "  --compiler NAME    gcc or clang, for a core that is meant for that one alone\n"             \
    "  --timeout SECONDS  CPU time for one call of the core (default: 1); work that\n"             \
    "                     is done once may take ten times as long\n"
#define SANITIZER_HELP                                                                             \
    "  --sanitizer NAME   address (ASan and UBSan, the default) or memory (MSan)\n"
#define CORPUS_HELP                                                                                \
    "  --corpus DIR       the boards to start from, in place of the program's own; only\n"         \
    "                     read, and repeatable. An empty folder means a cold start\n"              \
    "  --also-corpus DIR  more boards, beside those; repeatable\n"

#endif
