#include "options.h"

#include "os/parts.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OPTIONS = 40, FIRST_OPTION = 2, MOST_COUNT = 256, MOST_SECONDS = 10000000 };

exit_status usage_error(const subcommand *self, GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!*error)
        refuse(error, "%s\nSee 'sharkfuzz %s --help'.", problem, self->name);
    return EXIT_UNTESTED;
}

static uint64_t parse_whole(const subcommand *self, const char *name, const char *value,
                            guint64 least, guint64 most, GError **error) {
    guint64 number = least;
    if (!g_ascii_string_to_unsigned(value, 10, least, most, &number, NULL))
        usage_error(self, error,
                    "--%s takes a whole number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT
                    ", not '%s'",
                    name, least, most, value);
    return number;
}

bool parse_seed(const subcommand *self, const char *value, uint64_t *seed, GError **error) {
    *seed = parse_whole(self, "seed", value, 0, INT64_MAX, error);
    return !*error;
}

static double parse_seconds(const subcommand *self, const char *name, const char *value,
                            GError **error) {
    char *unit;
    double seconds = g_ascii_strtod(value, &unit);
    if (*unit == 'm')
        seconds *= 60;
    else if (*unit == 'h')
        seconds *= 3600;
    if ((*unit && (unit[1] || !strchr("smh", *unit))) || !(seconds > 0 && seconds <= MOST_SECONDS))
        usage_error(self, error,
                    "--%s takes a number of seconds above 0, or a time such as 10m or 8h, not '%s'",
                    name, value);
    return seconds;
}

static double parse_ratio(const subcommand *self, const char *name, const char *value,
                          GError **error) {
    char *rest;
    double ratio = g_ascii_strtod(value, &rest);
    if (*rest || !(ratio > 0 && isfinite(ratio)))
        usage_error(self, error, "--%s takes a ratio above 0, such as 1.1, not '%s'", name, value);
    return ratio;
}

static void store(const subcommand *self, const option_spec *option, const char *value,
                  GError **error) {
    if (option->flag) {
        *option->flag = true;
    } else if (!*value && strcmp(option->name, "cflags") != 0) {
        usage_error(self, error, "--%s needs a value", option->name);
    } else if (option->string) {
        *option->string = value;
    } else if (option->list) {
        append_to_list(option->list, value);
    } else if (option->seconds) {
        *option->seconds = parse_seconds(self, option->name, value, error);
    } else if (option->ratio) {
        *option->ratio = parse_ratio(self, option->name, value, error);
    } else if (option->count) {
        *option->count = (int)parse_whole(self, option->name, value, 1, MOST_COUNT, error);
    } else if (option->large_count) {
        *option->large_count = parse_whole(self, option->name, value, 1, INT64_MAX, error);
    } else {
        parse_seed(self, value, option->seed, error);
    }
}

/* Distinct values make getopt refuse an abbreviation that fits two options. */
static void list_for_getopt(const option_spec options[], struct option *next) {
    for (int i = 0; options[i].name; i++)
        next[i] = (struct option){options[i].name, !options[i].flag, NULL, FIRST_OPTION + i};
}

char **parse_options(const subcommand *self, int count, char **arguments,
                     const option_spec options[], int least, int most, GError **error) {
    struct option known[MOST_OPTIONS] = {{"help", no_argument, NULL, 'h'}};
    list_for_getopt(options, known + 1);
    opterr = 0;
    for (int found; (found = getopt_long(count, arguments, ":h", known, NULL)) != -1;) {
        const char *word = arguments[optind - 1];
        if (found == 'h' && !*error) {
            fputs(self->help, stdout);
            exit(EXIT_CLEAN);
        }
        if (found == ':')
            usage_error(self, error, "%s needs a value", word);
        else if (found == '?' && optopt > ' ')
            usage_error(self, error, "unknown option -%c", optopt);
        else if (found == '?')
            usage_error(self, error, "unknown option %s", word);
        else if (found != 'h')
            store(self, &options[found - FIRST_OPTION], optarg, error);
    }
    if (count - optind < least)
        usage_error(self, error, "an argument is missing\n%.*s", (int)strcspn(self->help, "\n"),
                    self->help);
    if (count - optind > most)
        usage_error(self, error, "unexpected argument '%s'", arguments[optind + most]);
    arguments[count] = NULL;
    return *error ? NULL : arguments + optind;
}

uint64_t fresh_seed(void) {
    return (uint64_t)g_random_int_range(0, 1000000000);
}

core *open_core(const subcommand *self, core_options *given, GError **error) {
    given->choice.memory = g_strcmp0(given->sanitizer, "memory") == 0;
    if (given->sanitizer && !given->choice.memory && strcmp(given->sanitizer, "address") != 0)
        usage_error(self, error, "--sanitizer takes address or memory, not '%s'", given->sanitizer);
    return *error ? NULL : core_open(&given->choice, error);
}

void core_options_clear(core_options *given) {
    g_strfreev(given->choice.sources);
}

char **list_corpora(corpus_options *given) {
    if (!given->chosen) {
        g_autofree char *own = own_corpus();
        append_to_list(&given->chosen, own);
    }
    for (char **folder = given->added; folder && *folder; folder++)
        append_to_list(&given->chosen, *folder);
    g_clear_pointer(&given->added, g_strfreev);
    return given->chosen;
}

void corpus_options_clear(corpus_options *given) {
    g_strfreev(given->chosen);
    g_strfreev(given->added);
}
