#include "corpus/corpus.h"

#include "game/player.h"
#include "store/boards.h"

#include <string.h>

enum { LONGEST_NAME = 60 };

static bool is_stem_taken(const char *stem) {
    static const char *const extensions[] = {".in", ".out", ".seq", ".txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *path = g_strconcat(stem, extensions[i], NULL);
        if (is_taken(path))
            return true;
    }
    return false;
}

/* The file's own name, as far as that is safe everywhere and not taken. */
static char *choose_stem(const char *folder, const board_file *file) {
    g_autofree char *own = with_extension(base_name(file->path),
                                          has_extension(file->path, ".orig") ? "-original" : "");
    g_autofree char *lower = g_ascii_strdown(own, MIN((gssize)strlen(own), LONGEST_NAME));
    g_autofree char *dashed = replace_all("[^a-z0-9_]+", lower, "-");
    g_autofree char *name = replace_all("^-|-$", dashed, "");
    g_autofree char *digest = name_of(file->calls);
    GString *stem = g_string_new(folder);
    g_string_append_printf(stem, "/%s", *name && !file->raw ? name : digest);
    while (is_stem_taken(stem->str))
        g_string_append_printf(stem, "-%s", digest);
    return g_string_free(stem, false);
}

/* From each board's text to its path. A copy in generated/ does not count, since prune may remove
 * it; nor does a link, which may be left dangling. */
static GHashTable *index_kept(const char *corpus, GError **error) {
    g_autoptr(GPtrArray) kept = boards_new();
    for (int i = 0; i < 2; i++) {
        g_autofree char *folder = g_build_filename(corpus, i ? "regressions" : "examples", NULL);
        if (exists(folder) && !boards_load(kept, folder, error))
            return NULL;
    }
    GHashTable *paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *generated = g_build_filename(corpus, "generated", NULL);
    for (guint i = 0; i < kept->len; i++) {
        const board_file *file = kept->pdata[i];
        if (!is_link(file->path) && !is_within(file->path, generated))
            g_hash_table_insert(paths, text_of(file->calls), g_strdup(file->path));
    }
    return paths;
}

/* A shrunk board only just fails, so a fix that falls short can pass it and not its original. */
static bool add_originals(GPtrArray *incoming, GError **error) {
    for (guint i = 0, named = incoming->len; i < named; i++) {
        const char *path = ((board_file *)incoming->pdata[i])->path;
        g_autofree char *original = with_extension(path, ".orig");
        g_autofree char *report = with_extension(path, ".txt");
        if (has_extension(path, ".in") && exists(original) && exists(report) &&
            !boards_load(incoming, original, error))
            return false;
    }
    return true;
}

static bool check_answers(const GPtrArray *incoming, GError **error) {
    for (guint i = 0; i < incoming->len; i++) {
        const board_file *file = incoming->pdata[i];
        int total;
        if (!has_agreed_answer(board_in(file), &total))
            return refuse(
                error,
                "nothing was added: on %s the reference gives %d and sharkfuzz's own second "
                "solver %d, so there is no answer to store",
                file->path, total, player_solve(board_in(file), NULL));
        if (file->answer != NO_ANSWER && file->answer != total)
            note("%s: its stored answer is %d, but the answer is %d", file->path, file->answer,
                 total);
    }
    return true;
}

exit_status corpus_add(const char *corpus, char *const paths[], core *tested, GError **error) {
    (void)tested;
    g_autoptr(GPtrArray) incoming = boards_load_named(paths, error);
    if (!incoming || !add_originals(incoming, error) || !check_answers(incoming, error))
        return EXIT_UNTESTED;
    g_autofree char *folder = g_build_filename(corpus, "regressions", NULL);
    g_autoptr(folder_lock) lock =
        make_folders(folder, error) ? lock_folder(corpus, NULL, error) : NULL;
    g_autoptr(GHashTable) kept = lock ? index_kept(corpus, error) : NULL;
    for (guint i = 0; kept && i < incoming->len; i++) {
        const board_file *file = incoming->pdata[i];
        g_autofree char *text = text_of(file->calls);
        const char *copy = g_hash_table_lookup(kept, text);
        if (copy) {
            say("Already in the corpus: %s", copy);
            continue;
        }
        g_autofree char *stem = choose_stem(folder, file);
        if (!store_boards(stem, file->calls, error))
            break;
        char *path = g_strconcat(stem, extension_of(file->calls), NULL);
        say("Added %s (answer %d)", path, player_solve(board_in(file), NULL));
        g_hash_table_insert(kept, g_steal_pointer(&text), path);
    }
    return status_of(false, !*error);
}
