/* Built files, named by a digest of all that went into them. */
#ifndef SHARK_CACHE_H
#define SHARK_CACHE_H

#include "os/child.h"

typedef struct {
    char *folder;
    scratch_folder *scratch; /* where files are made, so that the cache only ever has whole ones */
} cache;

/* Uses $XDG_CACHE_HOME/sharkfuzz, and drops what has long been unused there. One that is not
 * `lasting` is a scratch folder. */
bool cache_open(cache *self, bool lasting, GError **error);
void cache_close(cache *self);

/* Where the result of `recipe` belongs. `content` stands for its sources. Its compiler, and the
 * objects and libraries that it names, count by date and size. */
char *cache_path(const cache *self, const command *recipe, const char *content, const char *name);

/* Whether the file is there, which counts as using it. */
bool cache_has(const char *path);

#endif
