/* The lines that have changed since a git revision. */
#ifndef SHARK_SINCE_H
#define SHARK_SINCE_H

#include "os/files.h"

/* Takes the other lines out of a set of line numbers. A file that git never had keeps them all. */
bool keep_lines_changed_since(const char *path, const char *revision, GHashTable *lines,
                              GError **error);

#endif
