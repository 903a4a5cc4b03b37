/* Which lines of a core ran, by llvm-cov: for a campaign's summary and for scripts/coverage. */
#ifndef SHARK_LINE_COVERAGE_H
#define SHARK_LINE_COVERAGE_H

#include "cores/core.h"
#include "store/boards.h"
#include "subject/subject.h"

typedef struct {
    guint lines;
    GPtrArray *missed; /* of "FILE:LINE" */
} line_coverage;

typedef struct {
    void (*take_failure)(subject *profiler, const board_file *file, const outcome *failure,
                         void *context); /* or NULL */
    void *context;
} profile_watcher;

/* Runs a list of board files on the coverage build, failing ones too, and leaves the profile in
 * `folder`, which must be empty. */
bool profile_core(core *self, const GPtrArray *files, const char *folder, profile_watcher watcher,
                  GError **error);

/* llvm-cov with that verb, set to read such a profile. */
command *coverage_command(core *self, const char *folder, const char *verb, GError **error);

/* Adds to `out` from such a profile. */
bool read_line_coverage(core *self, const char *folder, line_coverage *out, GError **error);

#endif
