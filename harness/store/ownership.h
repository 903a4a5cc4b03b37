/* We remove or replace only what we wrote. This is the one place that removes a file outside a
 * scratch folder, and it tells ours from anyone else's by name and content, since the folders of
 * earlier releases have no list of their files. */
#ifndef SHARK_OWNERSHIP_H
#define SHARK_OWNERSHIP_H

#include "os/files.h"

/* Whether this is a board named by its own digest, or a summary, a total or a plot of ours. */
bool is_own_file(const char *path);

/* Refuses a path that is taken by anything else. */
bool may_replace(const char *path, GError **error);

/* Leaves anything else alone. */
bool remove_own_file(const char *path, GError **error);

/* Whether this is the folder that a campaign gave one engine, as engine-state/afl/afl-2 is. */
bool is_engine_folder(const char *path);

/* Removes what an engine saved in a folder of that kind, such as its `crashes`. */
bool remove_engine_output(const char *engine_folder, const char *name, GError **error);

/* Removes those folders and the seeds from engine-state, and then any folder that this empties. */
bool remove_engine_state(const char *path, GError **error);

/* For `prune`, which the user has asked to: a board of generated/, and its answer. */
bool remove_generated_board(const char *path, GError **error);

/* Whether a path in the build cache is named as a built file is, or as a run's own folder. */
bool is_cached_file(const char *path);
bool is_building_folder(const char *path);
void remove_from_cache(const char *path);

#endif
