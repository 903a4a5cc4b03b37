#include "store/store.h"

struct own_files {
    const char *folder, *list;
    GHashTable *lines;
};

static const char gap[] = "  ";

static char *line_for_text(const char *name, const char *text, gssize size) {
    return formatted("%s%s%s", sha256_of(text, size), gap, name);
}

/* Returns the line that what has this name now would have in the list; or "". */
static char *line_for(const own_files *self, const char *name) {
    const char *path = join_path(self->folder, name);
    if (is_link(path) || strstr(name, ".."))
        return "";
    if (is_folder(path))
        return formatted("folder%s%s", gap, name);
    const GString *content = is_regular(path) ? read_file(path, 1024, NULL) : NULL;
    return content ? line_for_text(name, content->str, (gssize)content->len) : "";
}

/* Lists the lines that still match, of the names that start like this. */
static GPtrArray *current_lines(const own_files *self, const char *prefix) {
    GPtrArray *current = new_list();
    g_autofree gpointer *lines = g_hash_table_get_keys_as_array(self->lines, NULL);
    for (gpointer *line = lines; *line; line++) {
        LOCAL_ARENA;
        const char *name = strstr(*line, gap) + strlen(gap);
        if (g_str_has_prefix(name, prefix) && g_str_equal(line_for(self, name), *line))
            g_ptr_array_add(current, *line);
    }
    return current;
}

GPtrArray *own_names(const own_files *self, const char *prefix) {
    GPtrArray *names = new_list();
    FOR_EACH (const char, line, current_lines(self, prefix))
        g_ptr_array_add(names, formatted("%s", strstr(line, gap) + strlen(gap)));
    g_ptr_array_sort(names, compare_strings);
    return names;
}

/* The lines that no longer match are left out, since someone else may take their names next. */
static bool rewrite_list(const own_files *self, GError **error) {
    GString *text = new_string(NULL);
    FOR_EACH (const char, line, current_lines(self, ""))
        append(text, "%s\n", line);
    return write_file(self->list, text->str, error);
}

own_files *own_files_open(const char *folder, GError **error) {
    own_files *self =
        COPY(&(own_files){folder, join_path(folder, ".sharkfuzz-files"),
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)});
    arena_own(self->lines, (GDestroyNotify)g_hash_table_unref);
    for (char **line = split(read_text(self->list), "\n"); *line; line++)
        if (strstr(g_strchomp(*line), gap))
            g_hash_table_add(self->lines, g_strdup(*line));
    FOR_EACH (const char, name, exists(self->list) ? NULL : unlisted_own_files(folder))
        if (*line_for(self, name))
            g_hash_table_add(self->lines, g_strdup(line_for(self, name)));
    /* A folder that has nothing of ours is left as it was found. */
    return g_hash_table_size(self->lines) == 0 || rewrite_list(self, error) ? self : NULL;
}

/* The line goes in before its file is written, so a killed run disowns nothing. */
static bool add_line(own_files *self, const char *line, GError **error) {
    FILE *list = fopen(self->list, "ae");
    bool written = list && fprintf(list, "%s\n", line) > 0;
    written &= list && fclose(list) == 0;
    g_hash_table_add(self->lines, g_strdup(line));
    return written || refuse(error, "cannot write %s: %s", self->list, g_strerror(errno));
}

bool may_write(const own_files *self, const char *name, GError **error) {
    const char *path = join_path(self->folder, name);
    return !is_taken(path) || g_hash_table_contains(self->lines, line_for(self, name)) ||
           refuse(error, "%s is not sharkfuzz's to replace; move it, or choose another --out",
                  path);
}

bool write_own_file(own_files *self, const char *name, const char *text, GError **error) {
    LOCAL_ARENA;
    const char *path = join_path(self->folder, name);
    return may_write(self, name, error) && make_folders(parent_of(path), error) &&
           add_line(self, line_for_text(name, text, -1), error) && write_file(path, text, error);
}

char *make_own_folder(own_files *self, const char *name, GError **error) {
    const char *numbered = formatted("%s-1", name);
    for (int number = 2; is_taken(join_path(self->folder, numbered)); number++)
        numbered = formatted("%s-%d", name, number);
    char *path = absolute_path(join_path(self->folder, numbered));
    return add_line(self, formatted("folder%s%s", gap, numbered), error) &&
                   make_folders(path, error)
               ? path
               : NULL;
}

bool remove_own(own_files *self, const char *name, GError **error) {
    LOCAL_ARENA;
    char *path = join_path(self->folder, name);
    bool was_folder = is_folder(path);
    if (!g_hash_table_remove(self->lines, line_for(self, name)))
        return true;
    if (!remove_tree(path, error))
        return false;
    /* The folders above it were made for it, unless they hold something else. */
    for (char *slash; was_folder && (slash = strrchr(path + strlen(self->folder) + 1, '/'));
         rmdir(path))
        *slash = '\0';
    return !was_folder || rewrite_list(self, error);
}

bool remove_generated_board(const char *path, GError **error) {
    const char *total = with_extension(path, ".out");
    if (!matches("(\\A|/)generated/[^/]+\\z", path) || is_folder(path) || is_folder(total))
        return refuse(error, "%s is no generated board", path);
    return remove_tree(path, error) && remove_tree(total, error);
}
