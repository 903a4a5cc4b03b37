/* merge and prune: one selection, applied to what comes in or to what is there. */
#include "corpus/corpus.h"

#include "corpus/selection.h"

#include <stdlib.h>
#include <string.h>

static void enter(GArray *candidates, const board_file *file, standing as) {
    g_array_append_vals(candidates, &(candidate){file, as}, 1);
}

/* What lies outside the corpus may go at any time. */
static standing standing_in(const char *corpus, const board_file *file) {
    return is_within(file->path, corpus) ? FIXED : ASIDE;
}

static exit_status conclude(const GArray *candidates, const char *fate) {
    guint failing = count_standing(candidates, FAILING);
    if (failing > 0)
        say("%u board%s failed. %s", failing, plural(failing), fate);
    return status_of(failing > 0, true);
}

/* A campaign's records may be those of another core, whose numbers this one does not have. */
static bool is_campaigns_record(const board_file *file) {
    g_autofree char *folder = g_path_get_dirname(file->path);
    g_autofree char *beside = g_build_filename(folder, "../corpus", NULL);
    return strcmp(base_name(folder), "records") == 0 && is_folder(beside);
}

static bool store_chosen(const GArray *candidates, const char *folder, guint *added,
                         GError **error) {
    g_autoptr(GHashTable) held = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < candidates->len; i++) {
        const candidate *next = &g_array_index(candidates, candidate, i);
        bool wanted = next->standing == CHOSEN ||
                      (next->standing == LOOSE && is_campaigns_record(next->file));
        if (!wanted && next->standing != FIXED)
            continue;
        g_autofree char *name = name_of(next->file->calls);
        g_autofree char *stem = g_build_filename(folder, name, NULL);
        if (!g_hash_table_add(held, g_steal_pointer(&name)) || !wanted)
            continue;
        if (!store_boards(stem, next->file->calls, error))
            return false;
        ++*added;
    }
    return true;
}

exit_status corpus_merge(const char *corpus, char *const paths[], core *tested, GError **error) {
    g_autoptr(GPtrArray) incoming = boards_load_named(paths, error);
    g_autoptr(GPtrArray) present = boards_new();
    g_autofree char *folder = g_build_filename(corpus, "generated", NULL);
    g_autoptr(folder_lock) lock =
        incoming && make_folders(folder, error) ? lock_folder(corpus, NULL, error) : NULL;
    if (!lock || !boards_load(present, corpus, error))
        return EXIT_UNTESTED;
    catch_interrupts();
    boards_sort(incoming);
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(candidate));
    for (guint i = 0; i < present->len; i++)
        enter(candidates, present->pdata[i], standing_in(corpus, present->pdata[i]));
    for (guint i = 0; i < incoming->len; i++)
        enter(candidates, incoming->pdata[i], LOOSE);
    guint added = 0;
    if (!select_boards(tested, candidates, error) ||
        !store_chosen(candidates, folder, &added, error))
        return status_of(false, false);
    say("Added %u of %u boards to %s. The corpus now holds %u.", added, incoming->len, folder,
        present->len + added);
    return conclude(candidates, "Such boards are not merged; 'sharkfuzz corpus add' keeps one.");
}

static char *real_path(const char *path) {
    char real[PATH_MAX];
    return g_strdup(realpath(path, real) ? real : path);
}

/* From the real path of each board and answer to the number of names that it has. */
static GHashTable *count_names(const GPtrArray *files) {
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < 2 * files->len; i++) {
        const char *board = ((board_file *)files->pdata[i / 2])->path;
        g_autofree char *path = i % 2 ? with_extension(board, ".out") : g_strdup(board);
        char *real = real_path(path);
        const guint *so_far = g_hash_table_lookup(names, real);
        g_hash_table_insert(names, real,
                            g_memdup2(&(guint){so_far ? *so_far + 1 : 1}, sizeof(guint)));
    }
    return names;
}

/* Only what merge writes is fair game: a real NAME.in, directly in generated/, that no link in the
 * corpus leads to. */
static bool is_removable(const char *corpus, const board_file *file, GHashTable *names) {
    g_autofree char *own = g_build_filename(corpus, "generated", base_name(file->path), NULL);
    g_autofree char *total = with_extension(own, ".out");
    g_autofree char *real = real_path(own);
    g_autofree char *real_total = real_path(total);
    return strcmp(own, file->path) == 0 && has_extension(own, ".in") &&
           !g_file_test(own, G_FILE_TEST_IS_SYMLINK) &&
           *(guint *)g_hash_table_lookup(names, real) == 1 &&
           *(guint *)g_hash_table_lookup(names, real_total) == 1;
}

exit_status corpus_prune(const char *corpus, char *const paths[], core *tested, GError **error) {
    (void)paths;
    g_autoptr(GPtrArray) all = boards_new();
    g_autoptr(folder_lock) lock = lock_folder(corpus, NULL, error);
    if (!lock || !boards_load(all, corpus, error) ||
        (all->len == 0 && !refuse(error, "no boards in %s", corpus)))
        return EXIT_UNTESTED;
    catch_interrupts();
    boards_sort(all);
    g_autoptr(GHashTable) names = count_names(all);
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(candidate));
    for (guint i = 0; i < all->len; i++)
        if (!is_removable(corpus, all->pdata[i], names))
            enter(candidates, all->pdata[i], standing_in(corpus, all->pdata[i]));
    guint removable = all->len - candidates->len;
    for (guint i = 0; i < all->len; i++)
        if (is_removable(corpus, all->pdata[i], names))
            enter(candidates, all->pdata[i], LOOSE);
    if (!select_boards(tested, candidates, error))
        return status_of(false, false);

    for (guint i = 0; i < candidates->len; i++) {
        const candidate *next = &g_array_index(candidates, candidate, i);
        g_autofree char *total = with_extension(next->file->path, ".out");
        if (next->standing == LOOSE &&
            !(remove_tree(next->file->path, error) && remove_tree(total, error)))
            return EXIT_UNTESTED;
    }
    guint removed = count_standing(candidates, LOOSE);
    g_autofree char *folder = g_build_filename(corpus, "generated/", NULL);
    say("Removed %u of %u boards from %s. The corpus now holds %u.", removed, removable, folder,
        g_hash_table_size(names) / 2 - removed);
    return conclude(candidates, "Such boards are never pruned.");
}
