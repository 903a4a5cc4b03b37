/* The files that make up a core, and which of their lines are compiled. */
#ifndef SHARK_SOURCES_H
#define SHARK_SOURCES_H

#include "cores/core.h"

typedef struct {
    char *path; /* as the compiler names it */
    char *code;
    GHashTable *live_lines; /* all but those that #if leaves out under every compiler */
    bool is_alias;          /* a link has led to the same file under an earlier name */
} source_file;

/* Its sources, and then the headers that they include, but for the system's and the harness's. */
GPtrArray *list_own_files(core *self, GError **error);

static inline bool is_live(const source_file *file, int line) {
    return g_hash_table_contains(file->live_lines, GINT_TO_POINTER(line));
}

#endif
