/* Built files, named by a digest of all that went into them, in $XDG_CACHE_HOME/sharkfuzz.
 *
 * A run builds in a folder of its own there, and a cached file is a hard link to one of its files.
 * So the cache only ever has whole files, and dropping one never takes it from a run that uses
 * it. Each has a checksum beside it, and one that has been damaged is built again. */
#ifndef SHARK_CACHE_H
#define SHARK_CACHE_H

#include "os/child.h"

enum { CACHE_MEBIBYTES = 512 };

typedef struct cache cache;

/* One that is not `lasting` keeps nothing. */
cache *cache_open(bool lasting, GError **error);
void cache_close(cache *self);

/* The path for a file of that name in this run's own folder. */
char *cache_work_path(const cache *self, const char *name);

/* A key starts with this program's own date and size, since the recipes are in it. */
GChecksum *cache_key_new(void);
void cache_key_add_text(GChecksum *key, const char *text);
void cache_key_add_file(GChecksum *key, const char *path);       /* by date and size */
void cache_key_add_command(GChecksum *key, const command *what); /* its words and its program */

/* `path` is from cache_work_path, and `digest` from a key. NULL there means that some input cannot
 * be known, so nothing is fetched or stored. */
bool cache_fetch(const cache *self, const char *digest, const char *path);
void cache_store(const cache *self, const char *digest, const char *path);

#endif
