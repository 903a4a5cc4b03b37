/* `merge` and `prune` are one selection, applied to what comes in or to what is there. Every board
 * is replayed first, because the engines' own merges drop a crashing file without a word. */
#include "corpus/corpus.h"

typedef struct {
    const GPtrArray *subjects; /* They give the verdict, and the first also gives the edges. */
    GPtrArray *instrumented;   /* It has the build that gives the numbers, if the core has that. */
    selection *chosen;
    GPtrArray
        *sequences; /* Their worth is in their order, which no measure sees, so all are kept. */
    guint replayed, failed;
    GError **error;
} survey;

static survey *start_survey(core *tested, GError **error) {
    catch_interrupts();
    survey *self = COPY(&(survey){core_subjects(tested, error), new_list(), selection_new(),
                                  new_list(), .error = error});
    if (!*error && core_has_build(tested, BUILD_INSTRUMENTED))
        g_ptr_array_add(self->instrumented, core_subject(tested, BUILD_INSTRUMENTED, error));
    return self;
}

/* A board that lies outside the corpus may go at any time, so it stands in for no other. */
static void survey_board(survey *self, const board_file *file, bool is_optional,
                         bool may_stand_in) {
    if (*self->error)
        return;
    g_autoptr(finding) found = replay_on_builds(self->subjects, file, 0, self->error);
    /* The numbers are those of the call with a trace. */
    board_file traced = {.calls = sequence_of(&(step){1, WITH_TRACE, *board_in(file)}),
                         .answer = NO_ANSWER};
    if (!found && !*self->error && may_stand_in && is_single(file->calls))
        found = replay_on_builds(self->instrumented, &traced, 0, self->error);
    self->replayed++;
    show_progress("%u boards replayed", self->replayed);
    if (found) {
        say("%s: %s\n  %s", kind_of(found), headline_of(found), command_of(found, file->path));
        self->failed++;
    } else if (!is_single(file->calls) && is_optional) {
        g_ptr_array_add(self->sequences, (board_file *)file);
    } else if (is_single(file->calls) && may_stand_in) {
        selection_add(self->chosen, file, is_optional);
        selection_add_run(self->chosen, as_probe(self->subjects->pdata[0])->block->reply.edges,
                          self->instrumented->len > 0
                              ? &as_probe(self->instrumented->pdata[0])->block->readings
                              : NULL);
    }
}

static exit_status conclude(const survey *self, const char *fate) {
    if (self->failed > 0)
        say("%u board%s failed. %s", self->failed, plural(self->failed), fate);
    return status_of(self->failed > 0, true);
}

/* A campaign that started from the corpus that we ship holds a copy of it, and the next will start
 * from there too. So those boards count as present. Returns their names. */
static GHashTable *shipped_copies(const GPtrArray *incoming) {
    GPtrArray *shipped = boards_new();
    GHashTable *names = new_table();
    GHashTable *copies = new_table();
    boards_load(shipped, own_corpus(), NULL);
    FOR_EACH (const board_file, file, shipped)
        g_hash_table_add(names, name_of(file->calls));
    FOR_EACH (const board_file, file, incoming)
        if (file->role == WORKING_BOARD && g_hash_table_contains(names, name_of(file->calls)))
            g_hash_table_add(copies, name_of(file->calls));
    /* A few small boards come up in any campaign. */
    return g_hash_table_size(copies) < shipped->len / 2 ? new_table() : copies;
}

exit_status corpus_merge(const char *corpus, const run_plan *plan, GError **error) {
    GPtrArray *incoming = boards_load_named(plan->paths, error);
    GPtrArray *present = boards_new();
    const char *folder = join_path(corpus, "generated");
    if (!incoming || !make_folders(folder, error) || !lock_folder(corpus, NULL, error) ||
        !boards_load(present, corpus, error))
        return EXIT_UNTESTED;
    boards_sort(incoming);
    survey *all = start_survey(plan->tested, error);
    GHashTable *held = shipped_copies(incoming);
    FOR_EACH (const board_file, file, present)
        survey_board(all, file, false, is_within(file->path, corpus));
    FOR_EACH (const board_file, file, incoming)
        if (g_hash_table_contains(held, name_of(file->calls)))
            survey_board(all, file, false, true);
    selection_raise_the_bar(all->chosen);
    FOR_EACH (const board_file, file, incoming)
        if (!g_hash_table_contains(held, name_of(file->calls)))
            survey_board(all, file, true, true);
    FOR_EACH (const board_file, file, present)
        if (is_within(file->path, corpus))
            g_hash_table_add(held, name_of(file->calls));

    GPtrArray *wanted = all->sequences;
    FOR_EACH (const candidate, next, selection_finish(all->chosen))
        if (next->is_optional && next->is_kept)
            g_ptr_array_add(wanted, (board_file *)next->file);
    guint added = 0;
    FOR_EACH (const board_file, file, wanted)
        if (!*error && g_hash_table_add(held, name_of(file->calls)))
            added += store_boards(join_path(folder, name_of(file->calls)), file->calls, error);
    if (*error)
        return status_of(false, false);
    say("Added %u of %u boards to %s. The corpus now holds %u.", added, incoming->len, folder,
        present->len + added);
    return conclude(all, "Such boards are not merged; 'sharkfuzz corpus add' keeps one.");
}

/* Adds where each link in and below a folder leads, whatever the link is called. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as the folders, which have been loaded */
static void note_links(const char *folder, GHashTable *linked) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        const char *path = join_path(folder, name);
        if (!is_link(path) || g_hash_table_add(linked, real_path(path)))
            note_links(path, linked);
    }
}

/* Only what merge writes is fair game: a real NAME.in, directly in generated/, that no link in the
 * corpus leads to. */
static bool is_removable(const char *folder, const char *path, GHashTable *linked) {
    LOCAL_ARENA;
    return g_str_equal(path, join_path(folder, base_name(path))) && has_extension(path, ".in") &&
           !is_link(path) &&
           (is_link(folder) || !g_hash_table_contains(linked, real_path(folder))) &&
           !g_hash_table_contains(linked, real_path(path)) &&
           !g_hash_table_contains(linked, real_path(with_extension(path, ".out")));
}

exit_status corpus_prune(const char *corpus, const run_plan *plan, GError **error) {
    GPtrArray *files =
        lock_folder(corpus, NULL, error) ? boards_load_named((GStrv)WORDS(corpus), error) : NULL;
    if (!files)
        return EXIT_UNTESTED;
    boards_sort(files);
    const char *folder = join_path(corpus, "generated");
    GHashTable *linked = new_table();
    GHashTable *real_files = new_table();
    GPtrArray *removable = new_list();
    note_links(corpus, linked);
    survey *all = start_survey(plan->tested, error);
    FOR_EACH (board_file, file, files) {
        g_hash_table_add(real_files, real_path(file->path));
        if (is_removable(folder, file->path, linked))
            g_ptr_array_add(removable, file);
        else
            survey_board(all, file, false, is_within(file->path, corpus));
    }
    FOR_EACH (const board_file, file, removable)
        survey_board(all, file, true, true);
    guint removed = 0;
    FOR_EACH (const candidate, next, selection_finish(all->chosen))
        if (!*error && !next->is_kept)
            removed += remove_generated_board(next->file->path, error);
    if (*error)
        return status_of(false, false);
    say("Removed %u of %u boards from %s/. The corpus now holds %u.", removed, removable->len,
        folder, g_hash_table_size(real_files) - removed);
    return conclude(all, "Such boards are never pruned.");
}
