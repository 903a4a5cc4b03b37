/* Files and folders. An error names the path and the cause. */
#ifndef SHARK_FILES_H
#define SHARK_FILES_H

#include "os/text.h"

enum { MEBIBYTE = 1 << 20 };

static inline bool exists(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static inline bool is_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

static inline bool is_link(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

/* Whether anything has this name, even a link that leads nowhere. */
static inline bool is_taken(const char *path) {
    return exists(path) || is_link(path);
}

const char *base_name(const char *path);
bool has_extension(const char *path, const char *extension); /* with its dot, in either case */
char *with_extension(const char *path, const char *extension);

/* Whether `path` is `folder` or lies inside it, links resolved. `path` need not exist yet. */
bool is_within(const char *path, const char *folder);

/* Refuses what exists and is anything else. Reading a pipe that nobody named would wait for ever.
 */
bool is_plain_file(const char *path, GError **error);

/* Reads a file, or standard input for "-". Refuses one over the limit without reading on. */
GString *read_file(const char *path, size_t most_mebibytes, GError **error);

/* Atomic: a reader finds the old file or the whole new one, whatever goes wrong. */
bool write_file(const char *path, const char *text, GError **error);

/* The same, but it never replaces a file. One that has this text already is fine. */
bool write_new_file(const char *path, const char *text, GError **error);

bool make_folders(const char *path, GError **error);

/* The paths in a folder, sorted, without hidden ones. A missing folder is empty. */
GPtrArray *list_folder(const char *path, GError **error);

/* The path of a new folder under $TMPDIR, which goes when the variable does. */
typedef char scratch_folder;
scratch_folder *scratch_new(GError **error);
void scratch_free(scratch_folder *path);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scratch_folder, scratch_free)

/* Held until it is freed. With a `taken` message it fails where it would have to wait. */
typedef struct folder_lock folder_lock;
folder_lock *lock_folder(const char *path, const char *taken, GError **error);
void unlock_folder(folder_lock *lock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(folder_lock, unlock_folder)

/* A file in memory, zeroed and mapped, to share with children. */
typedef struct {
    int file;
    void *bytes;
    size_t size;
} shared_memory;
shared_memory *shared_memory_new(size_t size, GError **error);
void shared_memory_free(shared_memory *self);

#endif
