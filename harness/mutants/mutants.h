/* Would a bug in this core have been caught? `mutants` changes it in one small way at a time.
 *
 * files.h finds the core's own sources and headers, and which of their lines to try. changes.h
 * lists the changes, and trial.h builds and tests one. The user's files are never written to: clang
 * is shown the changed one in the original's place. */
#ifndef SHARK_MUTANTS_H
#define SHARK_MUTANTS_H

#include "cores/core.h"
#include "os/console.h"

typedef struct {
    const core_choice *core;
    char **corpora;
    const char *out;
    const char *since; /* a git revision: only the lines changed since are tried; or NULL */
    double seconds;    /* of a campaign for each survivor, or 0 for none */
    int jobs;
} mutants_plan;

exit_status mutants_run(const mutants_plan *plan, GError **error);

#endif
