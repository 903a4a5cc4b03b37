/* getopt_long reads every command's options from one table. */
#include "cli.h"

#include <getopt.h>

enum { FIRST_OPTION = 2, MOST_JOBS = 256 };
static const double most_seconds = 10000000;

typedef struct {
    const char *name;
    enum { FLAG, TEXT, LIST, SECONDS, RATIO, COUNT } type;
    void *value;
    const char *choices; /* Unless it is NULL, a TEXT must be one of these. */
    guint64 least, most; /* They bound a COUNT. */
} option_row;

exit_status refuse_usage(const options *given, const char *problem, GError **error) {
    if (!*error)
        refuse(error, "%s\nSee 'sharkfuzz %s --help'.", problem, given->plan.command);
    return EXIT_UNTESTED;
}

uint64_t parse_whole(const options *given, const char *name, const char *value, guint64 least,
                     guint64 most, GError **error) {
    guint64 number = least;
    if (!g_ascii_string_to_unsigned(value, 10, least, most, &number, NULL))
        usage_error(given, error,
                    "--%s takes a whole number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT
                    ", not '%s'",
                    name, least, most, value);
    return number;
}

static double parse_real(const options *given, const option_row *row, const char *value,
                         GError **error) {
    char *unit;
    double number = g_ascii_strtod(value, &unit);
    number *= *unit == 'h' ? 3600 : *unit == 'm' ? 60 : 1;
    if (!matches(row->type == SECONDS ? "\\A[smh]?\\z" : "\\A\\z", unit) ||
        !(number > 0 && number <= most_seconds))
        usage_error(given, error, "--%s takes %s, not '%s'", row->name,
                    row->type == SECONDS
                        ? "a number of seconds above 0, or a time such as 10m or 8h"
                        : "a ratio above 0, such as 1.1",
                    value);
    return number;
}

static void store(const options *given, const option_row *row, const char *value, GError **error) {
    if (row->type == FLAG)
        *(bool *)row->value = true;
    else if (!*value && !g_str_equal(row->name, "cflags"))
        usage_error(given, error, "--%s needs a value", row->name);
    else if (row->choices &&
             !matches(formatted("\\A(%s)\\z", replace_all(", | or ", row->choices, "|")), value))
        usage_error(given, error, "--%s takes %s, not '%s'", row->name, row->choices, value);
    else if (row->type == TEXT)
        *(const char **)row->value = value;
    else if (row->type == LIST)
        append_word((GStrv *)row->value, value);
    else if (row->type == COUNT)
        *(uint64_t *)row->value =
            parse_whole(given, row->name, value, row->least, row->most, error);
    else
        *(double *)row->value = parse_real(given, row, value, error);
}

static bool takes(const subcommand *self, const char *name) {
    return matches(formatted("^  --%s\\s", name), self->help);
}

static void read_options(const subcommand *self, int count, char **arguments, options *given,
                         GError **error) {
    run_plan *plan = &given->plan;
    const option_row rows[] = {
        {"core", LIST, &given->core.sources},
        {"cflags", TEXT, &given->core.cflags},
        {"compiler", TEXT, &given->core.compiler, "gcc or clang"},
        {"timeout", SECONDS, &given->core.timeout},
        {"sanitizer", TEXT, &given->sanitizer, "address or memory"},
        {"corpus", LIST, &given->corpora},
        {"also-corpus", LIST, &given->also_corpora},
        {"out", TEXT, &plan->out},
        {"engine", TEXT, &plan->engine, "libfuzzer, afl or both"},
        {"time", SECONDS, &plan->seconds},
        {"until-quiet", SECONDS, &plan->quiet_seconds},
        {"runs", COUNT, &plan->runs, NULL, 1, INT64_MAX},
        {"jobs", COUNT, &given->jobs, NULL, 1, MOST_JOBS},
        {"seed", COUNT, &plan->seed, NULL, 0, INT64_MAX},
        {"keep-going", FLAG, &plan->keep_going},
        {"since", TEXT, &plan->since},
        {"against", LIST, &given->against},
        {"max-slowdown", RATIO, &plan->max_slowdown},
        {"gdb", FLAG, &given->gdb},
        {"svg", TEXT, &given->svg},
        {"board", LIST, &given->boards},
        {"language", TEXT, &given->language},
        {"sanitize", FLAG, &given->sanitize},
        {"cold", FLAG, &given->cold},
    };
    /* Distinct values make getopt refuse an abbreviation that fits two options. */
    struct option known[G_N_ELEMENTS(rows) + 2] = {{"help", no_argument, NULL, 'h'}};
    for (int i = 0, taken = 1; i < (int)G_N_ELEMENTS(rows); i++)
        if (takes(self, rows[i].name))
            known[taken++] =
                (struct option){rows[i].name, rows[i].type != FLAG, NULL, FIRST_OPTION + i};
    opterr = 0;
    for (int found; (found = getopt_long(count, arguments, ":h", known, NULL)) != -1;) {
        if (found == 'h' && !*error) {
            fputs(self->help, stdout);
            exit(EXIT_CLEAN);
        }
        if (found == ':')
            usage_error(given, error, "%s needs a value", arguments[optind - 1]);
        else if (found == '?')
            usage_error(given, error, "unknown option %s",
                        optopt > ' ' ? formatted("-%c", optopt) : arguments[optind - 1]);
        else if (found != 'h')
            store(given, &rows[found - FIRST_OPTION], optarg, error);
    }
}

bool parse_options(const subcommand *self, char **arguments, options *given, GError **error) {
    /* A seed that the user did not give is short enough to type again. */
    uint64_t seed = takes(self, "seed") ? (uint64_t)g_random_int_range(0, 1000000000) : 0;
    *given = (options){{self->name, .out = self->usual_out, .seed = seed}};
    int count = 0;
    while (arguments[count] &&
           !(strstr(self->help, "-- COMMAND") && g_str_equal(arguments[count], "--")))
        count++;
    given->after_dashes = arguments[count] && arguments[count + 1] ? arguments + count + 1 : NULL;
    read_options(self, count, arguments, given, error);
    if (count - optind < self->least_operands)
        usage_error(given, error, "an argument is missing\n%s", first_match("(.*)", self->help));
    if (count - optind > self->most_operands)
        usage_error(given, error, "unexpected argument '%s'",
                    arguments[optind + self->most_operands]);

    run_plan *plan = &given->plan;
    arguments[count] = NULL;
    plan->paths = arguments + optind;
    plan->jobs = given->jobs > 0 ? (int)given->jobs : usable_processors();
    plan->corpora = !given->corpora && takes(self, "corpus")
                        ? concatenate(NULL, WORDS(own_corpus()))
                        : given->corpora;
    plan->corpora = concatenate(plan->corpora, (const char **)given->also_corpora);
    given->core.memory = g_strcmp0(given->sanitizer, "memory") == 0;
    if (!*error && takes(self, "core"))
        plan->tested = core_open(given->core, error);
    return !*error;
}
