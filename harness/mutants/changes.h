/* The one mutator of source, for `mutants` and `locate`. */
#ifndef SHARK_CHANGES_H
#define SHARK_CHANGES_H

#include <glib.h>

/* `mutants` plants the first two. The others would seldom break a right core, and may mend a wrong
 * one. */
typedef enum {
    SWAP,    /* an operator or a type for another, or a constant plus one */
    DROP,    /* a statement */
    ENLARGE, /* a type or a size */
    ADJUST,  /* a constant, a bound or an operator, in some further way */
    RENAME,  /* to a name that it is easily taken for */
    FORCE,   /* a condition to true or false */
    CHANGE_KINDS
} change_kind;

typedef struct {
    int line, column;
    size_t start, length;    /* in the source's bytes */
    const char *replacement; /* interned */
    change_kind kind;
} change;

/* Every small change to the text of a C or C++ file, whether it compiles or not. */
GArray *list_changes(const char *code);

#endif
