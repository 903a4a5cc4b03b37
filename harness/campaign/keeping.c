/* The boards that a campaign keeps, and those that it gives its engines. */
#include "campaign/state.h"

#include "corpus/cover.h"
#include "store/migration.h"

/* Engines spend a millisecond or more on each seed, and most of a large corpus adds nothing. */
enum { MOST_PLAIN_SEEDS = 1200 };

static char *file_name(sequence calls) {
    g_autofree char *name = name_of(calls);
    return g_strconcat(name, extension_of(calls), NULL);
}

static void write_into(campaign *self, const char *folder, sequence calls) {
    g_autofree char *name = file_name(calls);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = text_of(calls);
    if (!self->problem && !is_taken(path))
        write_file(path, text, &self->problem);
}

void keep_board(campaign *self, sequence calls) {
    if (g_hash_table_add(self->kept, file_name(calls)))
        write_into(self, self->kept_folder, calls);
}

const records *highest_records(const campaign *self, int goal) {
    const records *highest = NULL;
    FOR_EACH_JOB(each, self) {
        const records *own = &each->memory->search.goals.best;
        if (goal < goal_count(own) && has_record(own, goal) &&
            (!highest || own->at[goal].value > highest->at[goal].value))
            highest = own;
    }
    return highest;
}

char *record_name(const shark_board *board) {
    g_autofree char *name = file_name(SINGLE(*board));
    return g_strconcat("records/", name, NULL);
}

static void save_record(campaign *self, int goal, GHashTable *current) {
    const records *holder = highest_records(self, goal);
    /* A job may be writing as this reads, so the copy is checked. */
    shark_board board = holder ? holder->boards[goal] : (shark_board){0};
    if (!shark_board_is_valid(&board) || !g_hash_table_add(current, record_name(&board)))
        return;
    g_autofree char *name = record_name(&board);
    g_autofree char *path = workspace_path(self->space, name);
    g_autofree char *text = text_of(SINGLE(board));
    if (!is_taken(path))
        write_own_file(self->space->files, name, text, &self->problem);
}

/* What this replaces is safe: the records of earlier runs were seeds, so the corpus has them. */
void save_records(campaign *self) {
    g_autoptr(GHashTable) current = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int goal = 0; goal < MOST_GOALS && !self->problem; goal++)
        save_record(self, goal, current);
    if (self->problem || g_hash_table_size(current) == 0)
        return;
    g_autoptr(GPtrArray) names = own_names(self->space->files, "records/");
    for (guint i = 0; i < names->len; i++)
        if (!g_hash_table_contains(current, names->pdata[i]))
            remove_own(self->space->files, names->pdata[i], NULL);
}

/* The folder may have been someone's before it was ours, so other files are not read. */
void load_records(campaign *self, GPtrArray *out) {
    g_autofree char *folder = workspace_path(self->space, "records");
    g_autoptr(GPtrArray) paths = list_folder(folder, NULL);
    for (guint i = 0; paths && i < paths->len && !self->problem; i++)
        if (is_named_by_its_digest(paths->pdata[i]) &&
            boards_load(out, paths->pdata[i], &self->problem))
            records_offer_board(self->space->best, board_in(out->pdata[out->len - 1]));
}

/* The records, the given boards unless they are very many, and whichever others add a feature. */
void write_seeds(campaign *self) {
    guint count = self->passed->len;
    const char *folder = self->seeds =
        make_own_folder(self->space->files, "engine-state/seeds", &self->problem);
    self->one_seed =
        folder ? make_own_folder(self->space->files, "engine-state/seeds", &self->problem) : NULL;
    if (!self->one_seed)
        return;
    if (count == 0) {
        refuse(&self->problem, "the core fails on every board that could be a seed");
        return;
    }
    guint given = 0;
    g_autofree cover_entry *entries = g_new(cover_entry, count);
    for (guint i = 0; i < count; i++) {
        const board_file *file = self->passed->pdata[i];
        cover_measure(&entries[i], board_in(file));
        records_offer_game(self->space->best, board_in(file), entries[i].measures);
        given += file->role != WORKING_BOARD;
    }
    for (guint i = 0; i < count; i++) {
        board_role role = ((board_file *)self->passed->pdata[i])->role;
        entries[i].fixed =
            role == RECORD_BOARD || (role != WORKING_BOARD && given <= MOST_PLAIN_SEEDS);
        if (entries[i].fixed)
            write_into(self, folder, SINGLE(*entries[i].board));
    }
    g_autofree size_t *chosen = g_new(size_t, count + 1);
    size_t adding = cover_choose(entries, count, self->space->best, chosen);
    for (size_t i = 0; i < adding; i++)
        write_into(self, folder, SINGLE(*entries[chosen[i]].board));
    write_into(self, self->one_seed, SINGLE(*entries->board));
}
