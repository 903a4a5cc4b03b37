#include "build/cache.h"

#include "os/console.h"
#include "store/ownership.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

struct cache {
    char *folder; /* or NULL if nothing is kept */
    scratch_folder *work;
    folder_lock *in_use; /* on `work`, so that another run can tell it from one that was left */
};

typedef struct {
    const char *path;
    struct stat status;
} cached_file;

static int newest_first(gconstpointer left, gconstpointer right) {
    time_t a = ((const cached_file *)left)->status.st_mtime;
    time_t b = ((const cached_file *)right)->status.st_mtime;
    return (a < b) - (a > b);
}

static bool is_abandoned(const char *work_folder) {
    g_autoptr(folder_lock) lock = lock_folder(work_folder, "in use", NULL);
    return lock != NULL;
}

/* Drops the folders of runs that were killed, and the files that have gone unused for longest. */
static void tidy(const char *folder) {
    g_autoptr(GPtrArray) paths = list_folder(folder, NULL);
    g_autoptr(GArray) files = g_array_new(false, false, sizeof(cached_file));
    for (guint i = 0; paths && i < paths->len; i++) {
        cached_file file = {paths->pdata[i]};
        if (is_building_folder(file.path) && is_abandoned(file.path))
            remove_from_cache(file.path);
        else if (is_cached_file(file.path) && lstat(file.path, &file.status) == 0)
            g_array_append_val(files, file);
    }
    g_array_sort(files, newest_first);
    off_t bytes = 0;
    for (guint i = 0; i < files->len; i++) {
        const cached_file *file = &g_array_index(files, cached_file, i);
        bytes += file->status.st_size;
        if (bytes > (off_t)CACHE_MEBIBYTES * MEBIBYTE)
            remove_from_cache(file->path);
    }
}

/* Under the cache's lock, no other run can see the new folder before it is in use. */
static bool open_lasting(cache *self, const char *folder) {
    if (!make_folders(folder, NULL))
        return false;
    g_autoptr(folder_lock) whole = lock_folder(folder, NULL, NULL);
    g_autofree char *work = g_build_filename(folder, "making-XXXXXX", NULL);
    if (!whole || !g_mkdtemp(work))
        return false;
    self->in_use = lock_folder(work, NULL, NULL);
    self->work = g_steal_pointer(&work);
    self->folder = g_strdup(folder);
    return true;
}

cache *cache_open(bool lasting, GError **error) {
    g_autofree cache *self = g_new0(cache, 1);
    g_autofree char *given = g_build_filename(g_get_user_cache_dir(), "sharkfuzz", NULL);
    g_autofree char *usual = g_canonicalize_filename(given, NULL);
    if (lasting && open_lasting(self, usual))
        return g_steal_pointer(&self);
    if (lasting)
        note("warning: cannot write to %s, so builds are not kept; set XDG_CACHE_HOME", usual);
    self->work = scratch_new(error);
    return self->work ? g_steal_pointer(&self) : NULL;
}

void cache_close(cache *self) {
    if (!self)
        return;
    g_autoptr(folder_lock) whole = self->folder ? lock_folder(self->folder, NULL, NULL) : NULL;
    scratch_free(self->work);
    unlock_folder(self->in_use);
    if (whole)
        tidy(self->folder);
    g_free(self->folder);
    g_free(self);
}

char *cache_work_path(const cache *self, const char *name) {
    return g_build_filename(self->work, name, NULL);
}

GChecksum *cache_key_new(void) {
    GChecksum *key = g_checksum_new(G_CHECKSUM_SHA256);
    cache_key_add_file(key, "/proc/self/exe");
    return key;
}

void cache_key_add_text(GChecksum *key, const char *text) {
    g_checksum_update(key, (const guchar *)text, (gssize)strlen(text) + 1);
}

void cache_key_add_file(GChecksum *key, const char *path) {
    struct stat status = {0};
    stat(path, &status);
    g_checksum_update(key, (const guchar *)&status.st_mtim, sizeof status.st_mtim);
    g_checksum_update(key, (const guchar *)&status.st_size, sizeof status.st_size);
}

void cache_key_add_command(GChecksum *key, const command *what) {
    g_autofree char *program = g_find_program_in_path(what->words->pdata[0]);
    cache_key_add_file(key, program ? program : "");
    for (guint i = 0; i < what->words->len; i++)
        cache_key_add_text(key, what->words->pdata[i]);
}

static char *cached_path(const cache *self, const char *digest, const char *path) {
    if (!self->folder || !digest)
        return NULL;
    return g_strdup_printf("%s/%.20s-%s", self->folder, digest, base_name(path));
}

static char *checksum_of(const char *path) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : NULL;
    g_autofree char *sum = bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes) : NULL;
    return sum ? g_strconcat(sum, access(path, X_OK) == 0 ? " executable\n" : "\n", NULL) : NULL;
}

bool cache_fetch(const cache *self, const char *digest, const char *path) {
    g_autofree char *cached = cached_path(self, digest, path);
    if (!cached)
        return false;
    g_autofree char *sum_path = g_strconcat(cached, ".md5", NULL);
    g_autofree char *stored_sum = NULL;
    g_autofree char *sum = checksum_of(cached);
    g_file_get_contents(sum_path, &stored_sum, NULL, NULL);
    if (!sum || g_strcmp0(sum, stored_sum) != 0) {
        remove_from_cache(cached);
        return false;
    }
    /* This marks them as used. */
    utime(sum_path, NULL);
    utime(cached, NULL);
    return link(cached, path) == 0;
}

/* If this fails, another run has stored the same, or the next one builds again. */
void cache_store(const cache *self, const char *digest, const char *path) {
    g_autofree char *cached = cached_path(self, digest, path);
    g_autofree char *sum_path = cached ? g_strconcat(cached, ".md5", NULL) : NULL;
    g_autofree char *sum = cached ? checksum_of(path) : NULL;
    if (sum && link(path, cached) == 0)
        write_file(sum_path, sum, NULL);
}
