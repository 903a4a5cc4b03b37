#include "store/ownership.h"

#include "os/remove.h"
#include "store/migration.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct own_files {
    char *folder, *list;
    GHashTable *lines;
};

static const char gap[] = "  ";

static char *line_for_text(const char *name, const char *text, gssize size) {
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, size);
    return g_strconcat(digest, gap, name, NULL);
}

/* The line that what has this name now would have; or NULL. */
static char *line_for(const own_files *self, const char *name) {
    g_autofree char *path = g_build_filename(self->folder, name, NULL);
    g_autofree char *text = NULL;
    gsize size = 0;
    if (is_link(path) || strstr(name, ".."))
        return NULL;
    if (is_folder(path))
        return g_strconcat("folder", gap, name, NULL);
    bool is_read =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_get_contents(path, &text, &size, NULL);
    return is_read ? line_for_text(name, text, (gssize)size) : NULL;
}

static bool is_own(const own_files *self, const char *name) {
    g_autofree char *line = line_for(self, name);
    return line && g_hash_table_contains(self->lines, line);
}

GPtrArray *own_names(const own_files *self, const char *prefix) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autofree gpointer *lines = g_hash_table_get_keys_as_array(self->lines, NULL);
    for (gpointer *line = lines; *line; line++) {
        const char *name = strstr(*line, gap) + strlen(gap);
        g_autofree char *present = g_str_has_prefix(name, prefix) ? line_for(self, name) : NULL;
        if (g_strcmp0(present, *line) == 0)
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_strings);
    return names;
}

/* Without the lines that no longer match, whose names someone else may take next. */
static bool rewrite_list(const own_files *self, GError **error) {
    g_autoptr(GPtrArray) names = own_names(self, "");
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *line = line_for(self, names->pdata[i]);
        g_string_append_printf(text, "%s\n", line);
    }
    return write_file(self->list, text->str, error);
}

own_files *own_files_open(const char *folder, GError **error) {
    own_files *self = g_new(own_files, 1);
    *self = (own_files){g_strdup(folder), g_build_filename(folder, ".sharkfuzz-files", NULL),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autofree char *text = NULL;
    bool has_list = g_file_get_contents(self->list, &text, NULL, NULL);
    g_auto(GStrv) entries = has_list ? g_strsplit(text, "\n", -1) : unlisted_own_files(folder);
    for (char **entry = entries; *entry; entry++) {
        g_autofree char *line = has_list ? g_strdup(g_strchomp(*entry)) : line_for(self, *entry);
        if (line && strstr(line, gap))
            g_hash_table_add(self->lines, g_steal_pointer(&line));
    }
    /* A folder that has nothing of ours is left as it was found. */
    if ((has_list || *entries) && !rewrite_list(self, error))
        g_clear_pointer(&self, own_files_free);
    return self;
}

void own_files_free(own_files *self) {
    if (!self)
        return;
    g_hash_table_unref(self->lines);
    g_free(self->folder);
    g_free(self->list);
    g_free(self);
}

/* Takes the line over. It goes in before its file is written, so a killed run disowns nothing. */
static bool add_line(own_files *self, char *line, GError **error) {
    FILE *list = fopen(self->list, "ae");
    bool written = list && fprintf(list, "%s\n", line) > 0;
    written &= list && fclose(list) == 0;
    g_hash_table_add(self->lines, line);
    return written || refuse(error, "cannot write %s: %s", self->list, g_strerror(errno));
}

bool may_write(const own_files *self, const char *name, GError **error) {
    g_autofree char *path = g_build_filename(self->folder, name, NULL);
    if (is_taken(path) && !is_own(self, name))
        return refuse(error, "%s is not sharkfuzz's to replace; move it, or choose another --out",
                      path);
    return true;
}

bool write_own_file(own_files *self, const char *name, const char *text, GError **error) {
    g_autofree char *path = g_build_filename(self->folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    return may_write(self, name, error) && make_folders(parent, error) &&
           add_line(self, line_for_text(name, text, -1), error) && write_file(path, text, error);
}

char *make_own_folder(own_files *self, const char *name, GError **error) {
    for (int number = 1;; number++) {
        g_autofree char *numbered = g_strdup_printf("%s-%d", name, number);
        g_autofree char *path = g_build_filename(self->folder, numbered, NULL);
        if (is_taken(path))
            continue;
        bool made = add_line(self, g_strconcat("folder", gap, numbered, NULL), error) &&
                    make_folders(path, error);
        return made ? g_canonicalize_filename(path, NULL) : NULL;
    }
}

bool remove_own(own_files *self, const char *name, GError **error) {
    g_autofree char *path = g_build_filename(self->folder, name, NULL);
    g_autofree char *line = line_for(self, name);
    if (!line || !g_hash_table_remove(self->lines, line))
        return true;
    bool was_folder = is_folder(path);
    if (!remove_tree(path, error))
        return false;
    if (!was_folder)
        return true;
    /* The folders above it were made for it, unless they hold something else. */
    for (char *slash; (slash = strrchr(path + strlen(self->folder) + 1, '/')); rmdir(path))
        *slash = '\0';
    return rewrite_list(self, error);
}

bool remove_generated_board(const char *path, GError **error) {
    g_autofree char *total = with_extension(path, ".out");
    if (!matches("(\\A|/)generated/[^/]+\\z", path) || is_folder(path) || is_folder(total))
        return refuse(error, "%s is no generated board", path);
    return remove_tree(path, error) && remove_tree(total, error);
}

bool is_cached_file(const char *path) {
    return !is_folder(path) && matches("\\A[0-9a-f]{20}-[-\\w.]+\\z", base_name(path));
}

bool is_building_folder(const char *path) {
    return is_folder(path) && matches("\\Amaking-[0-9A-Za-z]{6}\\z", base_name(path));
}

void remove_from_cache(const char *path) {
    if (is_cached_file(path) || is_building_folder(path))
        remove_tree(path, NULL);
}
