/* Runs stored boards on a core: for `repro`, `shrink`, the corpus and campaigns. */
#ifndef SHARK_REPLAY_H
#define SHARK_REPLAY_H

#include "cores/core_subject.h"
#include "os/console.h"
#include "triage/finding.h"

/* Asks about one file, and holds it against its stored answer. */
void replay_file(subject *tested, const board_file *file, run_options options, outcome *result);

/* Asks each build in turn. Returns the first failure as it happened; or NULL, with an error if
 * there is no verdict. `seconds` is a shorter limit, or 0. */
finding *replay_on_builds(const GPtrArray *subjects, const board_file *file, double seconds,
                          GError **error);

/* Where the harness's own solvers disagree, adds a remark on which of them the stored answers of
 * these files side with. */
void weigh_stored_answers(finding *found, const GPtrArray *files);

/* Told of a failure on `calls`, whose last board is that of `file`. Returns whether to go on. */
typedef bool failure_handler(sequence calls, const outcome *failure, const board_file *file,
                             void *context);

typedef struct {
    double seconds;    /* a shorter limit, or 0 */
    GPtrArray *passed; /* gets the files that pass; or NULL */
    failure_handler *handle;
    void *context;
} batch_replay;

/* Replays many boards to a process. Returns false if one has no verdict. */
bool replay_in_batches(subject *tested, const GPtrArray *files, batch_replay how, GError **error);

/* repro.c: the commands. `more` may be NULL, and its folders may be empty. */
exit_status repro_run(core *tested, char *const paths[], char *const more[], GError **error);
exit_status shrink_run(core *tested, char *path, GError **error);

/* debugger.c: replays a file under gdb, which stops at the fault. */
exit_status debugger_run(core *tested, char *path, GError **error);

#endif
