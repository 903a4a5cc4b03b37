/* We remove or replace only what we wrote. This is the one place that removes a file outside a
 * scratch folder. An --out folder has a list of what we wrote there, .sharkfuzz-files, in the form
 * that sha256sum prints. A file is ours for as long as it matches a line of that. */
#ifndef SHARK_OWNERSHIP_H
#define SHARK_OWNERSHIP_H

#include "os/files.h"

typedef struct own_files own_files;

/* The caller holds the folder's lock. A folder with no list gets one: see migration.h. */
own_files *own_files_open(const char *folder, GError **error);
void own_files_free(own_files *self);

/* Each name is a path from that folder. This refuses one that anything else has taken. */
bool may_write(const own_files *self, const char *name, GError **error);
bool write_own_file(own_files *self, const char *name, const char *text, GError **error);

/* Makes a folder with a new name that starts like this. All that is put in it is ours. Returns its
 * whole path. */
char *make_own_folder(own_files *self, const char *name, GError **error);

/* The names of our files and folders that start like this, sorted. */
GPtrArray *own_names(const own_files *self, const char *prefix);

/* Leaves anything else alone. */
bool remove_own(own_files *self, const char *name, GError **error);

/* For `prune`, which the user has asked to: a board of generated/, and its answer. */
bool remove_generated_board(const char *path, GError **error);

/* Whether a path in the build cache is named as a built file is, or as a run's own folder. */
bool is_cached_file(const char *path);
bool is_building_folder(const char *path);
void remove_from_cache(const char *path);

#endif
