#include "cores/core.h"

/* In a checkout, a core finds shark.h beside itself and not among the system's headers. */
static bool is_users(const char *path) {
    return !matches("\\A/usr/(include|lib|bin|local/include)/|/lib/(clang|gcc)/|/sysroot/", path) &&
           is_regular(path) && !is_within(path, data_path(join_path("include", base_name(path))));
}

/* Adds the file if it is new. Returns NULL if it is not the user's. */
static source_file *find_file(GPtrArray *files, const char *path) {
    if (!is_users(path))
        return NULL;
    bool is_alias = false;
    FOR_EACH (source_file, file, files) {
        if (g_str_equal(file->path, path))
            return file;
        is_alias |= is_within(path, file->path);
    }
    int lines = (int)g_strv_length(split(read_text(path), "\n"));
    source_file *file =
        COPY(&(source_file){path, read_text(path), NEW(bool, (size_t)lines + 2), lines, is_alias});
    g_ptr_array_add(files, file);
    return file;
}

/* The preprocessor marks where each run of its lines came from. */
static void read_markers(GPtrArray *files, char *preprocessed) {
    source_file *file = NULL;
    int number = 0;
    for (char *line; (line = strsep(&preprocessed, "\n")); number++) {
        const char *name =
            g_str_has_prefix(line, "# ") ? first_match("\"(?:\\./)?(.*)\"", line) : NULL;
        if (name) {
            file = find_file(files, arena_text(g_strcompress(name)));
            number = (int)strtol(line + 2, NULL, 10) - 1;
        } else if (file && number <= file->lines && *g_strchug(line)) {
            file->is_live[number] = true;
        }
    }
}

/* A macro's call comes out on its first line alone. So if one line between two conditional
 * directives has come out, all are live. */
static void fill_live_blocks(source_file *file) {
    GStrv lines = split(file->code, "\n");
    bool is_seen = false;
    for (int first = 1, number = 1; number <= file->lines + 1; number++) {
        const char *line = lines[number - 1];
        is_seen |= file->is_live[number];
        if (line && !(strchr(line, '#') && matches("\\A\\s*#\\s*(if|el|endif)", line)))
            continue;
        for (; first < number; first++)
            file->is_live[first] |= is_seen;
        is_seen = false;
    }
}

GPtrArray *list_own_files(const core *tested, GError **error) {
    GPtrArray *files = new_list();
    for (build_kind build = BUILD_GCC; build <= BUILD_CLANG; build++) {
        for (char **source = tested->sources; *source && core_has_build(tested, build); source++) {
            char *text = preprocess(core_compiler(tested, DRIVER_PROBE, build, *source, error),
                                    *source, error);
            if (!text)
                return NULL;
            read_markers(files, text);
        }
    }
    FOR_EACH (source_file, file, files)
        fill_live_blocks(file);
    return files;
}

/* A flag may name a file that is not read here, and then only GitHub's commit stands for it all. */
const char *digest_of_core(const core *tested) {
    GString *all = new_string(shell_words(options_for_core(tested)));
    const GPtrArray *files = tested->is_prebuilt ? new_list() : list_own_files(tested, NULL);
    g_string_append(all, read_text(*tested->sources));
    FOR_EACH (const source_file, file, files)
        g_string_append(all, file->code);
    const char *digest = sha256_of(all->str, -1);
    if (files && !tested->flags.name_files)
        return digest;
    return g_getenv("GITHUB_SHA") ? formatted("%s %s", digest, g_getenv("GITHUB_SHA")) : NULL;
}
