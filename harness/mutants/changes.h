#ifndef SHARK_CHANGES_H
#define SHARK_CHANGES_H

#include <glib.h>

typedef struct {
    int line, column;
    size_t start, length;    /* in the source's bytes */
    const char *replacement; /* interned */
} change;

/* Every small change to the text of a C or C++ file, whether it compiles or not. */
GArray *list_changes(const char *code);

#endif
