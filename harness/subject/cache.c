#include "subject/cache.h"

#include "os/console.h"

#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

/* Nothing that was used in the last day goes, since a campaign may be running it. */
enum { MOST_FILES = 200, DAY = 24 * 60 * 60 };

static void drop_unused(const char *folder) {
    g_autoptr(GPtrArray) paths = list_folder(folder, NULL);
    for (guint i = 0; paths && i < paths->len; i++) {
        struct stat status;
        if (lstat(paths->pdata[i], &status) == 0 &&
            time(NULL) - status.st_mtime > (paths->len > MOST_FILES ? DAY : 30 * DAY))
            remove_tree(paths->pdata[i], NULL);
    }
}

bool cache_open(cache *self, bool lasting, GError **error) {
    g_autofree char *given = g_build_filename(g_get_user_cache_dir(), "sharkfuzz", NULL);
    g_autofree char *usual = g_canonicalize_filename(given, NULL);
    self->scratch = g_build_filename(usual, "making-XXXXXX", NULL);
    if (lasting && make_folders(usual, NULL) && g_mkdtemp(self->scratch)) {
        self->folder = g_path_get_dirname(self->scratch);
        drop_unused(self->folder);
        return true;
    }
    if (lasting)
        note("warning: cannot write to %s, so builds are not kept; set XDG_CACHE_HOME", usual);
    g_free(self->scratch);
    self->scratch = scratch_new(error);
    self->folder = g_strdup(self->scratch);
    return self->folder;
}

void cache_close(cache *self) {
    scratch_free(self->scratch);
    g_free(self->folder);
}

static void add_text(GChecksum *sum, const char *text) {
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void add_stamp(GChecksum *sum, const char *path) {
    struct stat status = {0};
    if (path)
        stat(path, &status);
    g_checksum_update(sum, (const guchar *)&status.st_mtim, sizeof status.st_mtim);
    g_checksum_update(sum, (const guchar *)&status.st_size, sizeof status.st_size);
}

char *cache_path(const cache *self, const command *recipe, const char *content, const char *name) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *here = g_get_current_dir();
    g_autofree char *compiler = g_find_program_in_path(recipe->words->pdata[0]);
    add_text(sum, content);
    add_text(sum, here);
    add_stamp(sum, compiler);
    add_stamp(sum, "/proc/self/exe");
    for (guint i = 0; i < recipe->words->len; i++) {
        const char *word = recipe->words->pdata[i];
        add_text(sum, word);
        if (!g_str_has_prefix(word, self->folder) && g_file_test(word, G_FILE_TEST_IS_REGULAR) &&
            (has_extension(word, ".o") || has_extension(word, ".a") || has_extension(word, ".so")))
            add_stamp(sum, word);
    }
    return g_strdup_printf("%s/%.20s-%s", self->folder, g_checksum_get_string(sum), name);
}

bool cache_has(const char *path) {
    return utime(path, NULL) == 0;
}
