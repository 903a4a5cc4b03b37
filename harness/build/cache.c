#include "build/build.h"

#include <sys/stat.h>
#include <utime.h>

enum { CACHE_MEBIBYTES = 512 };

static struct stat status_of_file(const char *path) {
    struct stat status = {0};
    stat(path, &status);
    return status;
}

static int newest_first(gconstpointer left, gconstpointer right) {
    time_t a = status_of_file(*(char *const *)left).st_mtime;
    time_t b = status_of_file(*(char *const *)right).st_mtime;
    return HIGHEST_FIRST(a, b);
}

/* Drops the folders that no run has locked, and the files that have gone unused for longest. Only
 * what has one of the cache's own names is touched. */
static void tidy(gpointer folder) {
    LOCAL_ARENA;
    GPtrArray *paths = lock_folder(folder, NULL, NULL) ? list_folder(folder, NULL) : NULL;
    if (paths)
        g_ptr_array_sort(paths, newest_first);
    off_t bytes = 0;
    FOR_EACH (const char, path, paths) {
        bool is_built = !is_folder(path) && matches("\\A[0-9a-f]{20}-[-\\w.]+\\z", base_name(path));
        bytes += is_built ? status_of_file(path).st_size : 0;
        if ((is_built && bytes > (off_t)CACHE_MEBIBYTES * MEBIBYTE) ||
            (matches("\\Amaking-[0-9A-Za-z]{6}\\z", base_name(path)) &&
             lock_folder(path, "in use", NULL)))
            remove_tree(path, NULL);
    }
}

char *cache_open(void) {
    char *folder = absolute_path(join_path(g_get_user_cache_dir(), "sharkfuzz"));
    /* This runs after the lock below has gone, so it drops this run's own folder too. */
    arena_own(folder, tidy);
    /* If another run tidies a folder away before it is locked, the next try gets a new one. */
    for (int tries = 0; tries < 3 && make_folders(folder, NULL); tries++) {
        char *work = g_mkdtemp(join_path(folder, "making-XXXXXX"));
        if (work && lock_folder(work, NULL, NULL) && exists(work))
            return work;
    }
    note("warning: cannot write to %s, so builds are not kept; set XDG_CACHE_HOME", folder);
    return NULL;
}

char *file_stamp(const char *path) {
    struct stat status = status_of_file(path);
    return formatted("%ld.%ld %ld\n", status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                     status.st_size);
}

/* This program is an input of every build, since the recipes are in it. */
static char *cached_path(const char *key, const char *path) {
    const char *inputs = formatted("%s%s", file_stamp("/proc/self/exe"), key);
    const char *digest = sha256_of(inputs, -1);
    return formatted("%s/%.20s-%s", parent_of(parent_of(path)), digest, base_name(path));
}

/* A program that has lost its right to run is damaged too. */
static char *seal_of(const char *path) {
    const GString *bytes = read_file(path, CACHE_MEBIBYTES, NULL);
    g_autofree char *sum =
        bytes ? g_compute_checksum_for_string(G_CHECKSUM_MD5, bytes->str, (gssize)bytes->len)
              : NULL;
    return formatted("%s %o\n", sum ? sum : "unreadable", status_of_file(path).st_mode);
}

bool cache_fetch(const char *key, const char *path) {
    const char *cached = key ? cached_path(key, path) : NULL;
    if (!cached || !g_str_equal(seal_of(cached), read_text(formatted("%s.md5", cached))))
        return false;
    /* This marks them as used. */
    utime(formatted("%s.md5", cached), NULL);
    utime(cached, NULL);
    return link(cached, path) == 0;
}

/* If this fails, another run has stored the same, or the next one builds again. */
void cache_store(const char *key, const char *path) {
    const char *cached = key ? cached_path(key, path) : NULL;
    if (cached && remove_tree(cached, NULL) && link(path, cached) == 0)
        write_file(formatted("%s.md5", cached), seal_of(path), NULL);
}
