/* The files that make up a core, and the lines of them that have changed. */
#ifndef SHARK_MUTANTS_FILES_H
#define SHARK_MUTANTS_FILES_H

#include "cores/core.h"

/* Its sources, and then the headers that they include, but for the system's and the harness's. */
GStrv list_own_files(const core *self, GError **error);

typedef struct {
    int first, last;
} line_range;

/* The ranges of a file's lines that differ from that revision, or all if git does not track it. */
GArray *lines_changed_since(const char *path, const char *revision, GError **error);

#endif
