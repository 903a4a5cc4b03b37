#include "os/files.h"

#include "os/remove.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

struct folder_lock {
    int folder;
};

static bool cannot(const char *verb, const char *path, GError **error) {
    return refuse(error, "cannot %s %s: %s", verb, path, g_strerror(errno));
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(base_name(path), '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

char *with_extension(const char *path, const char *extension) {
    const char *dot = strrchr(base_name(path), '.');
    return g_strdup_printf("%.*s%s", dot ? (int)(dot - path) : INT_MAX, path, extension);
}

bool is_within(const char *path, const char *folder) {
    char outer[PATH_MAX];
    char inner[PATH_MAX];
    g_autofree char *ancestor = g_build_filename(path, NULL);
    while (!exists(ancestor) && strcmp(ancestor, ".") != 0) {
        g_autofree char *below = ancestor;
        ancestor = g_path_get_dirname(below);
    }
    return realpath(folder, outer) && realpath(ancestor, inner) && g_str_has_prefix(inner, outer) &&
           strchr("/", inner[strlen(outer)]);
}

bool is_plain_file(const char *path, GError **error) {
    if (exists(path) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return refuse(error, "%s is not a regular file", path);
    return true;
}

GString *read_file(const char *path, size_t most_mebibytes, GError **error) {
    bool standard_input = strcmp(path, "-") == 0;
    const char *name = standard_input ? "standard input" : path;
    int file = standard_input ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    g_autoptr(GString) content = g_string_new(NULL);
    char chunk[1 << 14];
    ssize_t got = -1;
    while (file >= 0 && content->len <= most_mebibytes * MEBIBYTE &&
           (got = read(file, chunk, sizeof chunk)) > 0)
        g_string_append_len(content, chunk, got);
    if (got < 0)
        cannot("read", name, error);
    else if (got > 0)
        refuse(error, "%s: the file is too large: over %zu MiB", name, most_mebibytes);
    close(file);
    return got == 0 ? g_steal_pointer(&content) : NULL;
}

bool write_file(const char *path, const char *text, GError **error) {
    /* A device or a pipe, such as /dev/stdout, has to be written in place and not replaced. */
    bool in_place = strcmp(path, "/dev/stdout") == 0 ||
                    (exists(path) && !g_file_test(path, G_FILE_TEST_IS_REGULAR));
    /* GLib's own temporary file is not hidden, and a reader of the folder would take it in. */
    g_autofree char *hidden =
        g_strdup_printf("%.*s.sharkfuzz-%d.tmp", (int)(base_name(path) - path), path, gettid());
    FILE *file = fopen(in_place ? path : hidden, "wbe");
    bool written = file && fputs(text, file) >= 0;
    if (file && fclose(file) != 0)
        written = false;
    if (written && (in_place || rename(hidden, path) == 0))
        return true;
    cannot("write", path, error);
    unlink(hidden);
    return false;
}

bool write_new_file(const char *path, const char *text, GError **error) {
    if (!is_taken(path))
        return write_file(path, text, error);
    g_autoptr(GString) present = is_plain_file(path, NULL) ? read_file(path, 64, NULL) : NULL;
    g_autofree char *unix_text = present ? replace_all("\\r", present->str, "") : NULL;
    return g_strcmp0(unix_text, text) == 0 ||
           refuse(error, "%s is not sharkfuzz's to replace; move it", path);
}

bool make_folders(const char *path, GError **error) {
    if (g_mkdir_with_parents(path, 0777) != 0)
        return cannot("make the folder", path, error);
    return true;
}

GPtrArray *list_folder(const char *path, GError **error) {
    g_autoptr(GDir) folder = exists(path) ? g_dir_open(path, 0, error) : NULL;
    if (!folder && exists(path))
        return NULL;
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (name[0] != '.')
            g_ptr_array_add(paths, g_build_filename(path, name, NULL));
    g_ptr_array_sort(paths, compare_strings);
    return paths;
}

scratch_folder *scratch_new(GError **error) {
    g_autofree char *path = g_dir_make_tmp("sharkfuzz-XXXXXX", error);
    return path ? g_canonicalize_filename(path, NULL) : NULL;
}

void scratch_free(scratch_folder *path) {
    if (path)
        remove_tree(path, NULL);
    g_free(path);
}

folder_lock *lock_folder(const char *path, const char *taken, GError **error) {
    int folder = access(path, W_OK) == 0 ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (folder < 0) {
        cannot("write to", path, error);
        return NULL;
    }
    /* Some network file systems have no locks; that is no reason to refuse to work. */
    if (flock(folder, taken ? LOCK_EX | LOCK_NB : LOCK_EX) != 0 && errno == EWOULDBLOCK) {
        refuse(error, "%s", taken);
        close(folder);
        return NULL;
    }
    return g_memdup2(&(folder_lock){folder}, sizeof(folder_lock));
}

void unlock_folder(folder_lock *lock) {
    if (lock)
        close(lock->folder);
    g_free(lock);
}

shared_memory *shared_memory_new(size_t size, GError **error) {
    shared_memory self = {memfd_create("sharkfuzz", MFD_CLOEXEC), MAP_FAILED, size};
    if (ftruncate(self.file, (off_t)size) == 0)
        self.bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, self.file, 0);
    if (self.bytes != MAP_FAILED)
        return g_memdup2(&self, sizeof self);
    cannot("make", "a file in memory (see ulimit -f and -v)", error);
    close(self.file);
    return NULL;
}

void shared_memory_free(shared_memory *self) {
    if (!self)
        return;
    munmap(self->bytes, self->size);
    close(self->file);
    g_free(self);
}
