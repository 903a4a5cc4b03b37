/* Commands and their options. */
#ifndef SHARK_OPTIONS_H
#define SHARK_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name;
    const char *summary; /* one line, for the list of commands */
    const char *help;
    int (*run)(int count, char **arguments); /* arguments[0] is the command's name */
} subcommand;

/* Set `name` and one destination. A list of them ends with an empty one. */
typedef struct {
    const char *name;
    bool *flag;
    const char **string;
    double *seconds;
    int *count; /* 1 to 256 */
    uint64_t *seed;
} option_spec;

typedef struct {
    char **items;
    size_t count;
} operands;

/* Handles --help, and ends the program on a mistake or on fewer than `least` or more than `most`
 * operands. */
operands parse_options(const subcommand *self, int count, char **arguments,
                       const option_spec options[], size_t least, size_t most);

_Noreturn void usage_error(const subcommand *self, const char *problem);

uint64_t parse_seed(const subcommand *self, const char *value);

/* For when the user gives none. Short enough to type again. */
uint64_t fresh_seed(void);

#endif
