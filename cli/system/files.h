/* Files and folders. A failure ends the program with the path and the cause. */
#ifndef SHARK_FILES_H
#define SHARK_FILES_H

#include "system/text.h"

#include <stdio.h>

typedef struct {
    char *bytes; /* NUL-terminated; the caller frees it */
    size_t size;
} blob;

typedef struct {
    char **names;
    size_t count;
} listing;

bool exists(const char *path);
bool is_folder(const char *path);

/* Whether `path` is `folder` or lies inside it. `path` need not exist yet. */
bool is_within(const char *path, const char *folder);

/* Reads a file, or standard input for "-". Refuses one over 1 MiB without reading on. */
blob read_file(const char *path);

/* Atomic: a reader finds the old file or the whole new one, whatever goes wrong. */
void write_file(const char *path, const void *bytes, size_t size);
void write_string(const char *path, const char *string);

/* write_file for output that is printed: print to `stream`, then call draft_save. */
typedef struct {
    FILE *stream;
    blob printed;
} draft;
void draft_open(draft *self);
void draft_save(draft *self, const char *path);

void make_folders(const char *path);
void remove_tree(const char *path); /* a missing path is fine; links are not followed */

/* A new folder under $TMPDIR. */
text make_temporary_folder(const char *purpose);

/* The same, once per run; it is removed at exit. */
const char *scratch_folder(void);

/* Takes a lock on a folder until exit. Returns false if `wait` is not set and it is taken. */
bool lock_folder(const char *path, bool wait);

/* The names in a folder, sorted, without hidden ones. A missing folder is empty. */
listing list_folder(const char *path);
void listing_free(listing *list);

/* `path` with its extension, if it has one, replaced. */
text with_extension(const char *path, const char *extension);

#endif
