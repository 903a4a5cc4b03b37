/* Runs stored boards on a core: for `repro`, `shrink`, the corpus and campaigns. */
#ifndef SHARK_REPLAY_H
#define SHARK_REPLAY_H

#include "os/console.h"
#include "settle/settle.h"
#include "subject/core.h"

/* Asks about one file, and holds it against its stored answer. */
void replay_file(subject *tested, const board_file *file, terms asked, outcome *result);

/* Asks each build in turn. Returns the first failure, unsettled; or NULL, with an error if there
 * is no verdict. */
finding *replay_on_builds(const GPtrArray *builds, const board_file *file, GError **error);

/* Told of a failure on `calls`, whose last board is that of `file`. Returns whether to go on. */
typedef bool failure_handler(sequence calls, const outcome *seen, const board_file *file,
                             void *context);

/* Replays many boards to a process, and adds those that pass to `passed`, unless that is NULL.
 * Returns false if one has no verdict. */
bool replay_quickly(subject *tested, const GPtrArray *files, GPtrArray *passed,
                    failure_handler *handle, void *context, GError **error);

/* repro.c: the commands. */
exit_status repro_run(core *tested, char *const paths[], GError **error);
exit_status shrink_run(core *tested, char *path, GError **error);

/* debugger.c: replays a file under gdb, which stops at the fault. */
exit_status debugger_run(core *tested, char *path, GError **error);

#endif
