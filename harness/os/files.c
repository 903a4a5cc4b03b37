#include "os/os.h"

#include <ftw.h>
#include <sys/file.h>
#include <sys/mman.h>

static bool cannot(const char *verb, const char *path, GError **error) {
    return refuse(error, "cannot %s %s: %s", verb, path, g_strerror(errno));
}

char *real_path(const char *path) {
    char *real = realpath(path, NULL);
    return arena_text(real ? real : g_strdup(path));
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
    return formatted("%.*s%s", dot ? (int)(dot - path) : INT_MAX, path, extension);
}

bool is_within(const char *path, const char *folder) {
    LOCAL_ARENA;
    while (!exists(path) && strcmp(path, ".") != 0)
        path = parent_of(path);
    const char *outer = real_path(folder);
    const char *inner = real_path(path);
    return exists(folder) && g_str_has_prefix(inner, outer) && strchr("/", inner[strlen(outer)]);
}

bool is_plain_file(const char *path, GError **error) {
    return !exists(path) || is_regular(path) || refuse(error, "%s is not a regular file", path);
}

GString *read_file(const char *path, size_t most_mebibytes, GError **error) {
    bool standard_input = strcmp(path, "-") == 0;
    const char *name = standard_input ? "standard input" : path;
    int file = standard_input ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    GString *content = new_string(NULL);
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
    return got == 0 ? content : NULL;
}

char *read_text(const char *path) {
    GString *content = is_regular(path) ? read_file(path, 64, NULL) : NULL;
    return content ? content->str : new_string("")->str;
}

bool write_file(const char *path, const char *text, GError **error) {
    /* A device or a pipe, such as /dev/stdout, has to be written in place and not replaced. */
    bool in_place = strcmp(path, "/dev/stdout") == 0 || !is_plain_file(path, NULL);
    /* GLib's own temporary file is not hidden, and a reader of the folder would take it in. */
    const char *hidden = formatted("%s/.sharkfuzz-%d.tmp", parent_of(path), gettid());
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
    return g_str_equal(replace_all("\\r", read_text(path), ""), text) ||
           refuse(error, "%s is not sharkfuzz's to replace; move it", path);
}

bool make_folders(const char *path, GError **error) {
    return g_mkdir_with_parents(path, 0777) == 0 || cannot("make the folder", path, error);
}

GPtrArray *list_folder(const char *path, GError **error) {
    g_autoptr(GDir) folder = exists(path) ? g_dir_open(path, 0, error) : NULL;
    if (!folder && exists(path))
        return NULL;
    GPtrArray *paths = new_list();
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (name[0] != '.')
            g_ptr_array_add(paths, join_path(path, name));
    g_ptr_array_sort(paths, compare_strings);
    return paths;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

bool remove_tree(const char *path, GError **error) {
    enum { OPEN_FOLDERS = 16 };
    return nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT ||
           cannot("remove", path, error);
}

static void remove_scratch(gpointer path) {
    remove_tree(path, NULL);
}

char *scratch_folder(GError **error) {
    const char *path = arena_text(g_dir_make_tmp("sharkfuzz-XXXXXX", error));
    return path ? arena_own(absolute_path(path), remove_scratch) : NULL;
}

static void close_file(gpointer file) {
    close(*(int *)file);
}

bool lock_folder(const char *path, const char *taken, GError **error) {
    int *folder = arena_own(NEW(int, 1), close_file);
    *folder = access(path, W_OK) == 0 ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (*folder < 0)
        return cannot("write to", path, error);
    /* Some network file systems have no locks; that is no reason to refuse to work. */
    if (flock(*folder, taken ? LOCK_EX | LOCK_NB : LOCK_EX) != 0 && errno == EWOULDBLOCK)
        return set_error(error, taken);
    return true;
}

static void unmap(gpointer memory) {
    munmap(((shared_memory *)memory)->bytes, ((shared_memory *)memory)->size);
}

shared_memory *shared_memory_new(size_t size, GError **error) {
    shared_memory *self =
        COPY(&(shared_memory){memfd_create("sharkfuzz", MFD_CLOEXEC), MAP_FAILED, size});
    arena_own(&self->file, close_file);
    if (ftruncate(self->file, (off_t)size) == 0)
        self->bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, self->file, 0);
    if (self->bytes != MAP_FAILED)
        return arena_own(self, unmap);
    cannot("make", "a file in memory (see ulimit -f and -v)", error);
    return NULL;
}
