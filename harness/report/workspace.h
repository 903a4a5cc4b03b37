/* The --out folder of a campaign or a hunt: its lock, its findings and its summaries. */
#ifndef SHARK_WORKSPACE_H
#define SHARK_WORKSPACE_H

#include "game/records.h"
#include "os/console.h"
#include "settle/settle.h"

#include <jansson.h>

typedef struct {
    char *out;
    folder_lock *lock;
    GPtrArray *findings;

    /* For the summaries. */
    const char *command;
    uint64_t seed, executions;
    double seconds;
    records best;
    json_t *extra;    /* keys of the command's own */
    GString *remarks; /* lines of its own, for the Markdown */
    json_t *earlier;  /* the summary that was there, or NULL */
} workspace;

/* Makes the folder, locks it and takes away its summaries. */
workspace *workspace_open(const char *out, const char *command, GError **error);
void workspace_free(workspace *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(workspace, workspace_free)

char *workspace_path(const workspace *self, const char *below);

/* Takes the finding over, prints it and then saves it. In that order, the log has it even if the
 * disk is full. */
bool workspace_publish(workspace *self, finding *found, GError **error);

/* summary.c. `problem` is why nothing was proved, or NULL. */
bool workspace_summarize(const workspace *self, exit_status status, const char *problem,
                         GError **error);

/* For a run that could not start: replaces any summary that an earlier run left in `out`. */
void workspace_void(const char *out, const char *command, const char *problem);

/* "leg 250, layer 72", and so on. */
char *headline_records(const records *best);

/* Any bytes as a JSON string. */
json_t *json_text(const char *bytes);

bool write_json(const char *path, const json_t *value, GError **error);

#endif
