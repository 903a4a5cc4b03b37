/* Commands and their options. */
#ifndef SHARK_OPTIONS_H
#define SHARK_OPTIONS_H

#include "cores/core.h"
#include "os/console.h"

typedef struct {
    const char *name;
    const char *summary; /* one line, for the list of commands */
    const char *help;
    /* arguments[0] is the command's name. */
    exit_status (*run)(int count, char **arguments, GError **error);
} subcommand;

/* Set `name` and one destination. A list of them ends with an empty one. */
typedef struct {
    const char *name;
    bool *flag;
    const char **string;
    char ***list; /* it may be repeated; the caller frees it with g_strfreev */
    double *seconds;
    double *ratio; /* above 0 */
    int *count;    /* 1 to 256 */
    uint64_t *large_count;
    uint64_t *seed;
} option_spec;

/* Returns the operands, ended by NULL; or NULL after a mistake, such as fewer than `least` or more
 * than `most` of them. Even then every good option is stored. --help ends the program. */
char **parse_options(const subcommand *self, int count, char **arguments,
                     const option_spec options[], int least, int most, GError **error);

G_GNUC_PRINTF(3, 4)
exit_status usage_error(const subcommand *self, GError **error, const char *format, ...);

bool parse_seed(const subcommand *self, const char *value, uint64_t *seed, GError **error);

/* For when the user gives none. Short enough to type again. */
uint64_t fresh_seed(void);

/* The options of every command that runs a core. */
typedef struct {
    core_choice choice;
    const char *sanitizer;
} core_options;

/* clang-format off */
#define CORE_OPTIONS(given) \
    {"core", .list = &(given).choice.sources}, \
    {"cflags", .string = &(given).choice.cflags}, \
    {"compiler", .string = &(given).choice.compiler}, \
    {"timeout", .seconds = &(given).choice.timeout}
/* clang-format on */
#define CORE_HELP                                                                                  \
    "  --core FILE        a C or C++ source to test; repeatable (default: core/solve.c)\n"         \
    "  --cflags FLAGS     for compiling those, such as -mavx2\n"                                   \
    "  --compiler NAME    gcc or clang, for a core that is meant for that one alone\n"             \
    "  --timeout SECONDS  CPU time for one call of the core (default: 1); work that\n"             \
    "                     is done once may take ten times as long\n"

core *open_core(const subcommand *self, core_options *given, GError **error);
void core_options_clear(core_options *given);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(core_options, core_options_clear)

/* The options of every command that starts from a corpus. */
typedef struct {
    GStrv chosen, added;
} corpus_options;

/* clang-format off */
#define CORPUS_OPTIONS(given) \
    {"corpus", .list = &(given).chosen}, \
    {"also-corpus", .list = &(given).added}
/* clang-format on */
#define CORPUS_HELP                                                                                \
    "  --corpus DIR       the boards to start from, in place of the program's own; only\n"         \
    "                     read, and repeatable. An empty folder means a cold start\n"              \
    "  --also-corpus DIR  more boards, beside those; repeatable\n"

/* All the folders to read. The list is good as long as `given`. */
char **list_corpora(corpus_options *given);
void corpus_options_clear(corpus_options *given);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(corpus_options, corpus_options_clear)

#endif
