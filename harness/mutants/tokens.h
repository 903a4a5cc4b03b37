/* The tokens of a C or C++ file, without its comments, its literals and its directives other than
 * #define. */
#ifndef SHARK_TOKENS_H
#define SHARK_TOKENS_H

#include "mutants/changes.h"

#include <stdbool.h>

typedef struct {
    change place; /* with its own text as the replacement */
    bool is_number;
    int depth; /* in braces */
} token;

GArray *read_tokens(const char *code);

#endif
