/* merge and prune: one selection, applied to what comes in or to what is there. */
#include "corpus/corpus.h"

#include "corpus/selection.h"
#include "os/parts.h"
#include "store/ownership.h"

#include <stdlib.h>
#include <string.h>

static void enter(GArray *candidates, const board_file *file, candidate_state as) {
    g_array_append_vals(candidates, &(candidate){file, as}, 1);
}

/* What lies outside the corpus may go at any time. */
static candidate_state state_in(const char *corpus, const board_file *file) {
    return is_within(file->path, corpus) ? FIXED : ASIDE;
}

static exit_status conclude(const GArray *candidates, const char *fate) {
    guint failing = count_candidates(candidates, FAILING);
    if (failing > 0)
        say("%u board%s failed. %s", failing, plural(failing), fate);
    return status_of(failing > 0, true);
}

static bool store_chosen(const GArray *candidates, const char *folder, guint *added,
                         GError **error) {
    g_autoptr(GHashTable) held = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < candidates->len; i++) {
        const candidate *next = &g_array_index(candidates, candidate, i);
        /* A campaign's records may be those of another core, whose numbers this one lacks. */
        bool wanted =
            next->state == CHOSEN || (next->state == LOOSE && next->file->role == RECORD_BOARD);
        if (!wanted && next->state != FIXED)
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

/* A campaign that started from the corpus that we ship holds a copy of it, and the next will start
 * from there too. So those boards count as present. Returns their names. */
static GHashTable *shipped_copies(const GPtrArray *incoming) {
    g_autofree char *folder = own_corpus();
    g_autoptr(GPtrArray) shipped = boards_new();
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTable *copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    boards_load(shipped, folder, NULL);
    for (guint i = 0; i < shipped->len; i++)
        g_hash_table_add(names, name_of(((board_file *)shipped->pdata[i])->calls));
    for (guint i = 0; i < incoming->len; i++) {
        const board_file *file = incoming->pdata[i];
        g_autofree char *name = name_of(file->calls);
        if (file->role == WORKING_BOARD && g_hash_table_contains(names, name))
            g_hash_table_add(copies, g_steal_pointer(&name));
    }
    /* A few small boards come up in any campaign. */
    if (g_hash_table_size(copies) < shipped->len / 2)
        g_hash_table_remove_all(copies);
    return copies;
}

static void enter_incoming(GArray *candidates, const GPtrArray *incoming) {
    g_autoptr(GHashTable) copies = shipped_copies(incoming);
    for (candidate_state as = FIXED; as <= LOOSE; as++) {
        for (guint i = 0; i < incoming->len; i++) {
            g_autofree char *name = name_of(((board_file *)incoming->pdata[i])->calls);
            if (g_hash_table_contains(copies, name) == (as == FIXED))
                enter(candidates, incoming->pdata[i], as);
        }
    }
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
        enter(candidates, present->pdata[i], state_in(corpus, present->pdata[i]));
    enter_incoming(candidates, incoming);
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

static guint count_real_files(const GPtrArray *files) {
    g_autoptr(GHashTable) real = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < files->len; i++)
        g_hash_table_add(real, real_path(((board_file *)files->pdata[i])->path));
    return g_hash_table_size(real);
}

/* Adds where each link in and below a folder leads, whatever the link is called. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as the folders, which have been loaded */
static void note_links(const char *folder, GHashTable *linked) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        bool is_new = !is_link(path) || g_hash_table_add(linked, real_path(path));
        if (is_new && is_folder(path))
            note_links(path, linked);
    }
}

static bool is_linked(GHashTable *linked, const char *path) {
    g_autofree char *real = real_path(path);
    return g_hash_table_contains(linked, real);
}

/* Only what merge writes is fair game: a real NAME.in, directly in generated/, that no link in the
 * corpus leads to. */
static bool is_removable(const char *corpus, const board_file *file, GHashTable *linked) {
    g_autofree char *folder = g_build_filename(corpus, "generated", NULL);
    g_autofree char *own = g_build_filename(folder, base_name(file->path), NULL);
    g_autofree char *total = with_extension(own, ".out");
    if (strcmp(own, file->path) != 0 || !has_extension(own, ".in") || is_link(own))
        return false;
    bool has_other_name = is_linked(linked, folder) && !is_link(folder);
    return !has_other_name && !is_linked(linked, own) && !is_linked(linked, total);
}

exit_status corpus_prune(const char *corpus, char *const paths[], core *tested, GError **error) {
    (void)paths;
    g_autoptr(GPtrArray) all = boards_new();
    g_autoptr(folder_lock) lock = lock_folder(corpus, NULL, error);
    if (!lock || !boards_load(all, corpus, error))
        return EXIT_UNTESTED;
    if (all->len == 0) {
        refuse(error, "no boards in %s", corpus);
        return EXIT_UNTESTED;
    }
    catch_interrupts();
    boards_sort(all);
    g_autoptr(GHashTable) linked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    note_links(corpus, linked);
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(candidate));
    for (guint i = 0; i < all->len; i++)
        if (!is_removable(corpus, all->pdata[i], linked))
            enter(candidates, all->pdata[i], state_in(corpus, all->pdata[i]));
    guint removable = all->len - candidates->len;
    for (guint i = 0; i < all->len; i++)
        if (is_removable(corpus, all->pdata[i], linked))
            enter(candidates, all->pdata[i], LOOSE);
    if (!select_boards(tested, candidates, error))
        return status_of(false, false);

    for (guint i = 0; i < candidates->len; i++) {
        const candidate *next = &g_array_index(candidates, candidate, i);
        if (next->state == LOOSE && !remove_generated_board(next->file->path, error))
            return EXIT_UNTESTED;
    }
    guint removed = count_candidates(candidates, LOOSE);
    g_autofree char *folder = g_build_filename(corpus, "generated/", NULL);
    say("Removed %u of %u boards from %s. The corpus now holds %u.", removed, removable, folder,
        count_real_files(all) - removed);
    return conclude(candidates, "Such boards are never pruned.");
}
