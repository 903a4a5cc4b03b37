#include "mutants/mutant.h"

#include "os/console.h"

#include <string.h>

GArray *list_mutants(const GPtrArray *files, guint struct_size) {
    GArray *mutants = g_array_new(false, true, struct_size);
    for (guint i = 0; i < files->len; i++) {
        const source_file *file = files->pdata[i];
        g_autoptr(GArray) changes = list_changes(file->is_alias ? "" : file->code);
        for (guint at = 0; at < changes->len; at++) {
            mutant next = {file, g_array_index(changes, change, at)};
            if (!is_live(file, next.edit.line))
                continue;
            g_array_set_size(mutants, mutants->len + 1);
            memcpy(mutants->data + (mutants->len - 1) * struct_size, &next, sizeof next);
        }
    }
    return mutants;
}

char *describe_mutant(const mutant *self) {
    const change *edit = &self->edit;
    g_autofree char *old = g_strndup(self->file->code + edit->start, edit->length);
    g_autofree char *flat = replace_all("\\s+", g_strchomp(old), " ");
    if (!*edit->replacement)
        return g_strdup_printf("`%s` is dropped", flat);
    return g_strdup_printf("`%s` becomes `%s`", flat, edit->replacement);
}

static char *path_of_copy(const char *folder, const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return g_strconcat(folder, whole, NULL);
}

static bool write_copy(const char *folder, const GPtrArray *files, const source_file *file,
                       const mutant *which, GError **error) {
    g_autoptr(GString) code = g_string_new(file->code);
    if (which && is_within(file->path, which->file->path)) {
        g_autofree char *spaced = g_strconcat(" ", which->edit.replacement, " ", NULL);
        g_string_erase(code, (gssize)which->edit.start, (gssize)which->edit.length);
        g_string_insert(code, (gssize)which->edit.start, spaced);
    }
    for (guint i = 0; i < files->len; i++) {
        const char *header = ((source_file *)files->pdata[i])->path;
        g_autofree char *copy = path_of_copy(folder, header);
        g_autofree char *quoted = g_strconcat("\"", header, "\"", NULL);
        g_autofree char *quoted_copy = g_strconcat("\"", copy, "\"", NULL);
        if (g_path_is_absolute(header))
            g_string_replace(code, quoted, quoted_copy, 0);
    }
    g_autofree char *path = path_of_copy(folder, file->path);
    g_autofree char *parent = g_path_get_dirname(path);
    return make_folders(parent, error) && write_file(path, code->str, error);
}

/* The copy of each include folder is searched before the folder itself. */
static char *flags_for_copy(const char *folder, const char *cflags) {
    g_auto(GStrv) words = NULL;
    g_shell_parse_argv(cflags ? cflags : "", NULL, &words, NULL);
    GString *flags = g_string_new(NULL);
    for (char **word = words; word && *word; word++) {
        g_autofree char *option =
            first_match("\\A(-I|-isystem|-iquote|-idirafter|-include)", *word);
        const char *path = option ? *word + strlen(option) : NULL;
        if (path && !*path && word[1])
            path = *++word;
        g_autofree char *copy = path ? path_of_copy(folder, path) : NULL;
        bool is_copied = path && (is_folder(path) ? make_folders(copy, NULL) : exists(copy));
        for (int turn = !is_copied; option && turn <= (!is_copied || is_folder(path)); turn++) {
            g_autofree char *joined = g_strconcat(option, turn ? path : copy, NULL);
            append_word(flags, joined);
        }
        if (!option)
            append_word(flags, *word);
    }
    return g_string_free(flags, false);
}

changed_core *changed_core_new(const core_choice *original, const GPtrArray *files,
                               const mutant *which, GError **error) {
    g_autoptr(changed_core) self = g_new0(changed_core, 1);
    self->folder = scratch_new(error);
    for (guint i = 0; i < files->len; i++)
        if (!self->folder || !write_copy(self->folder, files, files->pdata[i], which, error))
            return NULL;
    g_auto(GStrv) sources = NULL;
    for (char **source = original->sources; *source; source++) {
        g_autofree char *copy = path_of_copy(self->folder, *source);
        append_to_list(&sources, copy);
    }
    g_autofree char *flags = flags_for_copy(self->folder, original->cflags);
    core_choice choice = {sources,          flags, original->timeout,
                          original->memory, true,  original->compiler};
    self->built = core_open(&choice, error);
    return self->built ? g_steal_pointer(&self) : NULL;
}

void changed_core_free(changed_core *self) {
    if (!self)
        return;
    core_free(self->built);
    scratch_free(self->folder);
    g_free(self);
}

bool is_compile_error(const GError *problem) {
    return !interrupted() && !matches("No space left|quota exceeded", problem->message) &&
           matches(":\\d+:\\d+: (fatal )?error: |undefined reference|multiple definition|"
                   "relocation truncated|no source defines",
                   problem->message);
}

void try_in_parallel(GArray *mutants, int jobs, GFunc try_one, void *context) {
    GThreadPool *pool = g_thread_pool_new(try_one, context, jobs, false, NULL);
    for (guint i = 0; i < mutants->len; i++)
        g_thread_pool_push(pool, mutants->data + i * g_array_get_element_size(mutants), NULL);
    for (guint left; (left = g_thread_pool_unprocessed(pool)) > 0; g_usleep(G_USEC_PER_SEC / 20))
        if (progress_is_due())
            show_progress("%u of %u changes tried", mutants->len - left, mutants->len);
    g_thread_pool_free(pool, false, true);
    clear_progress();
}
