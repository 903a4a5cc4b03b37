#include "mutants/sources.h"

#include "os/parts.h"

#include <stdlib.h>
#include <string.h>

static void source_file_free(gpointer data) {
    source_file *file = data;
    g_hash_table_unref(file->live_lines);
    g_free(file->path);
    g_free(file->code);
    g_free(file);
}

/* In a checkout, a core finds shark.h beside itself and not among the system's headers. */
static bool is_users(const char *path) {
    g_autofree char *installed = g_build_filename("include", base_name(path), NULL);
    g_autofree char *interface = data_path(installed);
    return !matches("\\A/usr/(include|lib|bin|local/include)/|/lib/(clang|gcc)/|/sysroot/", path) &&
           g_file_test(path, G_FILE_TEST_IS_REGULAR) && !is_within(path, interface);
}

/* Adds the file if it is new. Returns NULL if it is not the user's. */
static source_file *find_file(GPtrArray *files, const char *name) {
    const char *path = g_str_has_prefix(name, "./") ? name + 2 : name;
    for (guint i = 0; i < files->len; i++)
        if (g_str_equal(((source_file *)files->pdata[i])->path, path))
            return files->pdata[i];
    source_file file = {0};
    if (!is_users(path) || !g_file_get_contents(path, &file.code, NULL, NULL))
        return NULL;
    for (guint i = 0; i < files->len; i++)
        file.is_alias |= is_within(path, ((source_file *)files->pdata[i])->path);
    file.path = g_strdup(path);
    file.live_lines = g_hash_table_new(NULL, NULL);
    g_ptr_array_add(files, g_memdup2(&file, sizeof file));
    return files->pdata[files->len - 1];
}

/* The preprocessor marks where each run of its lines came from. */
static void read_markers(GPtrArray *files, char *preprocessed) {
    source_file *file = NULL;
    int number = 0;
    for (char *line; (line = strsep(&preprocessed, "\n"));) {
        char *quote = line[0] == '#' && line[1] == ' ' ? strchr(line, '"') : NULL;
        if (quote) {
            *strrchr(line, '"') = '\0';
            g_autofree char *path = g_strcompress(quote + 1);
            file = find_file(files, path);
            number = (int)strtol(line + 2, NULL, 10);
            continue;
        }
        if (file && *g_strchug(line))
            g_hash_table_add(file->live_lines, GINT_TO_POINTER(number));
        number++;
    }
}

/* A macro's call comes out on its first line alone. So if one line between two conditional
 * directives has come out, all are live. */
static void fill_live_blocks(source_file *file) {
    g_auto(GStrv) lines = g_strsplit(file->code, "\n", -1);
    bool is_seen = false;
    for (int first = 1, number = 1;; number++) {
        const char *line = lines[number - 1];
        is_seen |= is_live(file, number);
        if (line && !(strchr(line, '#') && matches("\\A\\s*#\\s*(if|el|endif)", line)))
            continue;
        for (; first < number; first++)
            if (is_seen)
                g_hash_table_add(file->live_lines, GINT_TO_POINTER(first));
        is_seen = false;
        if (!line)
            return;
    }
}

GPtrArray *list_own_files(core *self, GError **error) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(source_file_free);
    for (build_kind build = BUILD_GCC; build <= BUILD_CLANG; build++) {
        for (char **source = core_choice_of(self)->sources; *source && core_has_build(self, build);
             source++) {
            g_autoptr(compiler) tool = core_compiler(self, build, *source, error);
            g_autofree char *text = tool ? preprocess(tool, *source, error) : NULL;
            if (!text)
                return NULL;
            read_markers(files, text);
        }
    }
    for (guint i = 0; i < files->len; i++)
        fill_live_blocks(files->pdata[i]);
    return g_steal_pointer(&files);
}
