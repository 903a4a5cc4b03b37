/* Would a bug in this core have been caught? `mutants` changes it in one small way at a time.
 *
 * sources.h finds the core's own sources and headers, changes.h lists the changes to one, mutant.h
 * builds a core with a change, and trial.h tests that. */
#ifndef SHARK_MUTANTS_H
#define SHARK_MUTANTS_H

#include "cores/core.h"
#include "os/console.h"

typedef struct {
    core *tested;
    char **corpora;
    const char *out;
    const char *since; /* a git revision: only the lines changed since are tried; or NULL */
    double seconds;    /* of a campaign for each survivor, or 0 for none */
    int jobs;
} mutants_plan;

exit_status mutants_run(const mutants_plan *plan, GError **error);

#endif
