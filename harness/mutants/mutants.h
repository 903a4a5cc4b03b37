/* Would a bug in this core have been caught? Changes it in one small way at a time, and sees. */
#ifndef SHARK_MUTANTS_H
#define SHARK_MUTANTS_H

#include "os/console.h"
#include "subject/core.h"

typedef struct {
    const core_choice *core;
    const char *corpus, *out;
    double seconds; /* of a campaign for each survivor, or 0 for none */
    int jobs;
} mutants_plan;

exit_status mutants_run(const mutants_plan *plan, GError **error);

typedef struct {
    int line, column;
    size_t start, length;    /* in the source's bytes */
    const char *replacement; /* interned */
} change;

/* changes.c: every change to a source, whether it compiles or not. */
GArray *list_changes(const char *path, const char *code, GError **error);

#endif
