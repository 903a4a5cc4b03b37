#include "options.h"

#include "random.h"
#include "system/status.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_OPTIONS = 16, MOST_COUNT = 256, MOST_SECONDS = 10000000 };

void usage_error(const subcommand *self, const char *problem) {
    die("%s\nSee 'sharkfuzz %s --help'.", problem, self->name);
}

static uint64_t parse_whole(const subcommand *self, const char *name, const char *value,
                            uint64_t least, uint64_t most) {
    errno = 0;
    unsigned long long number = strtoull(value, NULL, 10);
    if (!*value || value[strspn(value, "0123456789")] || errno || number < least || number > most)
        usage_error(self, text_of("--%s takes a whole number from %llu to %llu, not '%s'", name,
                                  (unsigned long long)least, (unsigned long long)most, value)
                              .s);
    return number;
}

uint64_t parse_seed(const subcommand *self, const char *value) {
    return parse_whole(self, "seed", value, 0, INT64_MAX);
}

static double parse_seconds(const subcommand *self, const char *name, const char *value) {
    char *end;
    double seconds = strtod(value, &end);
    if (*end || !(seconds > 0 && seconds <= MOST_SECONDS))
        usage_error(self,
                    text_of("--%s takes a number of seconds above 0, not '%s'", name, value).s);
    return seconds;
}

static void store(const subcommand *self, const option_spec *option, const char *value) {
    if (option->flag)
        *option->flag = true;
    else if (!*value)
        usage_error(self, text_of("--%s needs a value", option->name).s);
    else if (option->string)
        *option->string = value;
    else if (option->seconds)
        *option->seconds = parse_seconds(self, option->name, value);
    else if (option->count)
        *option->count = (int)parse_whole(self, option->name, value, 1, MOST_COUNT);
    else
        *option->seed = parse_seed(self, value);
}

operands parse_options(const subcommand *self, int count, char **arguments,
                       const option_spec options[], size_t least, size_t most) {
    /* Distinct values make getopt refuse an abbreviation that fits two options. */
    struct option known[MOST_OPTIONS] = {{"help", no_argument, NULL, 'h'}};
    for (int i = 0; options[i].name; i++)
        known[i + 1] = (struct option){options[i].name, !options[i].flag, NULL, i + 2};

    opterr = 0;
    for (int found; (found = getopt_long(count, arguments, ":h", known, NULL)) != -1;) {
        if (found == 'h') {
            fputs(self->help, stdout);
            exit(EXIT_CLEAN);
        }
        if (found == ':')
            usage_error(self, text_of("%s needs a value", arguments[optind - 1]).s);
        if (found == '?' && optopt > ' ')
            usage_error(self, text_of("unknown option -%c", optopt).s);
        if (found == '?')
            usage_error(self, text_of("unknown option %s", arguments[optind - 1]).s);
        store(self, &options[found - 2], optarg);
    }

    operands rest = {arguments + optind, (size_t)(count - optind)};
    if (rest.count < least)
        usage_error(
            self,
            text_of("an argument is missing\n%.*s", (int)strcspn(self->help, "\n"), self->help).s);
    if (rest.count > most)
        usage_error(self, text_of("unexpected argument '%s'", rest.items[most]).s);
    return rest;
}

uint64_t fresh_seed(void) {
    rng random = {(uint64_t)(now() * 1e9) ^ (uint64_t)getpid() << 40};
    return rng_next(&random) % 1000000000;
}
