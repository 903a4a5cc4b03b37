#include "mutants/trial.h"

static char *path_of_copy(const char *folder, const char *path) {
    return formatted("%s%s", folder, absolute_path(path));
}

static bool write_copy(const char *folder, const GPtrArray *files, const source_file *file,
                       const mutant *change, GError **error) {
    GString *code = new_string(file->code);
    if (change->file && is_within(file->path, change->file->path)) {
        g_string_erase(code, change->start, change->end - change->start);
        g_string_insert(code, change->start, formatted(" %s ", change->replacement));
    }
    FOR_EACH (const source_file, header, files)
        if (g_path_is_absolute(header->path))
            g_string_replace(code, formatted("\"%s\"", header->path),
                             formatted("\"%s\"", path_of_copy(folder, header->path)), 0);
    const char *path = path_of_copy(folder, file->path);
    return make_folders(parent_of(path), error) && write_file(path, code->str, error);
}

/* The copy of each include folder is searched before the folder itself. The copy of an included
 * file takes that file's place. */
static char *flags_for_copy(const char *folder, const core_flags *flags) {
    GStrv words = NULL;
    for (char **word = concatenate(flags->compiling, (const char **)flags->archives); *word;
         word++) {
        const char *option = first_match("\\A(-I|-isystem|-iquote|-idirafter|-include)", *word);
        const char *path = option ? *word + strlen(option) : "";
        const char *copy = path_of_copy(folder, path);
        bool is_copied = option && (is_folder(path) ? make_folders(copy, NULL) : exists(copy));
        if (is_copied)
            append_word(&words, formatted("%s%s", option, copy));
        if (!is_copied || is_folder(path))
            append_word(&words, *word);
    }
    return shell_words(words);
}

core *open_mutant(const trial *self, const mutant *change, const char *more_flags, GError **error) {
    const char *folder = scratch_folder(error);
    FOR_EACH (const source_file, file, self->files)
        if (!folder || !write_copy(folder, self->files, file, change, error))
            return NULL;
    const core *tested = self->plan->tested;
    const char *cflags = formatted("%s%s", flags_for_copy(folder, &tested->flags), more_flags);
    core copy = {NULL,           cflags,           tested->compiler, tested->timeout,
                 tested->memory, .throwaway = true};
    for (char **source = tested->sources; *source; source++)
        append_word(&copy.sources, path_of_copy(folder, *source));
    return core_open(copy, error);
}

/* The headers of C++ undefine a macro named memset, so only C gets that hook. */
char *with_store_hooks(const trial *self, const char *flags) {
    bool has_cpp = matches("(?<!\\.c)$", joined(self->plan->tested->sources, "\n"));
    return formatted(" -fsanitize-coverage=func,trace-stores%s%s",
                     has_cpp ? "" : " -Dmemset=shark_memset", flags);
}
