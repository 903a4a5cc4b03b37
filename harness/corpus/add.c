#include "corpus/corpus.h"

enum { LONGEST_NAME = 60 };

/* Returns the file's own name, as far as that is safe everywhere and not taken. */
static char *choose_stem(const char *folder, const board_file *file) {
    const char *own = with_extension(base_name(file->path),
                                     has_extension(file->path, ".orig") ? "-original" : "");
    const char *lower = arena_text(g_ascii_strdown(own, MIN((gssize)strlen(own), LONGEST_NAME)));
    const char *name = replace_all("^-|-$", replace_all("[^a-z0-9_]+", lower, "-"), "");
    char *stem = join_path(folder, *name && !file->raw ? name : name_of(file->calls));
    while (is_taken(formatted("%s.in", stem)) || is_taken(formatted("%s.out", stem)) ||
           is_taken(formatted("%s.seq", stem)) || is_taken(formatted("%s.txt", stem)))
        stem = formatted("%s-%s", stem, name_of(file->calls));
    return stem;
}

/* Maps each board's text to its path. A copy in generated/ does not count, since prune may remove
 * it; nor does a link, which may be left dangling. */
static GHashTable *index_kept(const char *corpus, GError **error) {
    GPtrArray *kept = boards_new();
    const char *examples = join_path(corpus, "examples");
    if ((exists(examples) && !boards_load(kept, examples, error)) ||
        !boards_load(kept, join_path(corpus, "regressions"), error))
        return NULL;
    GHashTable *paths = new_table();
    FOR_EACH (const board_file, file, kept)
        if (!is_link(file->path) && !is_within(file->path, join_path(corpus, "generated")))
            g_hash_table_insert(paths, text_of(file->calls), file->path);
    return paths;
}

bool has_agreed_answer(const board_file *file, GError **error) {
    int total = reference_solve(board_in(file), NULL);
    int second = fast_solve(board_in(file), NULL);
    return total == second ||
           refuse(error,
                  "nothing was written: on %s the reference gives %d and sharkfuzz's own "
                  "fast solver %d, so there is no answer to store",
                  file->path, total, second);
}

/* A finding's original joins the list, since the shrunk board only just fails. A fix that falls
 * short can pass that and not the original. */
static bool check_incoming(GPtrArray *incoming, GError **error) {
    FOR_EACH (const board_file, file, incoming) {
        const char *original = with_extension(file->path, ".orig");
        bool is_finding =
            has_extension(file->path, ".in") && exists(with_extension(original, ".txt"));
        if (is_finding && exists(original) && !boards_load(incoming, original, error))
            return false;
        if (!has_agreed_answer(file, error))
            return false;
        int total = fast_solve(board_in(file), NULL);
        if (file->answer != NO_ANSWER && file->answer != total)
            note("%s: its stored answer is %d, but the answer is %d", file->path, file->answer,
                 total);
    }
    return true;
}

exit_status corpus_add(const char *corpus, const run_plan *plan, GError **error) {
    GPtrArray *incoming = boards_load_named(plan->paths, error);
    const char *folder = join_path(corpus, "regressions");
    bool is_ready = incoming && check_incoming(incoming, error) && make_folders(folder, error) &&
                    lock_folder(corpus, NULL, error);
    GHashTable *kept = is_ready ? index_kept(corpus, error) : NULL;
    FOR_EACH (const board_file, file, kept ? incoming : NULL) {
        const char *copy = g_hash_table_lookup(kept, text_of(file->calls));
        if (copy) {
            say("Already in the corpus: %s", copy);
            continue;
        }
        const char *stem = choose_stem(folder, file);
        if (!store_boards(stem, file->calls, error))
            break;
        char *path = formatted("%s%s", stem, extension_of(file->calls));
        say("Added %s (answer %d)", path, fast_solve(board_in(file), NULL));
        g_hash_table_insert(kept, text_of(file->calls), path);
    }
    return status_of(false, !*error);
}
