/* The --out folder of a campaign, a hunt or `mutants`: its lock and its findings. */
#ifndef SHARK_WORKSPACE_H
#define SHARK_WORKSPACE_H

#include "cores/core.h"
#include "os/console.h"
#include "report/json.h"
#include "search/records.h"
#include "store/ownership.h"
#include "triage/finding.h"

typedef struct {
    char *out;
    folder_lock *lock;
    own_files *files;
    GPtrArray *findings;
    json_t *origin; /* of the core, as origin.h has it; or NULL */

    /* For the summaries. */
    const char *command;
    uint64_t seed, executions;
    double seconds;
    records *best;
    json_t *extra;    /* keys of the command's own */
    GString *remarks; /* lines of its own, for the Markdown */
    json_t *earlier;  /* the summary that was there, or NULL */
} workspace;

/* Makes the folder, locks it and takes away its summaries. Refuses if those are someone else's. */
workspace *workspace_open(const char *out, const char *name, GError **error);
void workspace_free(workspace *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(workspace, workspace_free)

char *workspace_path(const workspace *self, const char *below);

/* Makes later findings say how that core was built. */
void workspace_describe_core(workspace *self, const core *tested);

/* Takes the finding over, prints it and then saves it. In that order, the log has it even if the
 * disk is full. */
bool workspace_publish(workspace *self, finding *found, GError **error);

#endif
