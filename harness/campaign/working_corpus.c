/* The boards that a campaign keeps, and those that it gives its engines. */
#include "campaign/state.h"

#include "store/ownership.h"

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

/* A job may be writing as this reads, so the copy is checked. */
static bool copy_record(const records *best, int goal, shark_board *board) {
    *board = best->boards[goal];
    return has_record(best, goal) && shark_board_is_valid(board);
}

/* Before they are shown, so that not even SIGKILL loses a record that was reported. */
void keep_game_records(campaign *self) {
    records *best = self->space->best;
    for (const job *next = self->jobs; next < self->jobs + self->job_count; next++) {
        const records *own = &next->memory->search.best;
        for (int goal = 0; goal < FIRST_NUMBER; goal++) {
            shark_board board;
            if (own->at[goal].value <= best->at[goal].value || !copy_record(own, goal, &board))
                continue;
            if (records_offer_board(best, &board)) {
                keep_board(self, SINGLE(board));
                g_ptr_array_add(self->passed, boards_add(self->files, SINGLE(board), ""));
            }
        }
    }
}

static const records *highest_job(const campaign *self, int goal) {
    const records *highest = NULL;
    for (const job *next = self->jobs; next < self->jobs + self->job_count; next++) {
        const records *own = &next->memory->search.best;
        if (goal < goal_count(own) && has_record(own, goal) &&
            (!highest || own->at[goal].value > highest->at[goal].value))
            highest = own;
    }
    return highest;
}

/* What this replaces is safe: the records of earlier runs were seeds, so the corpus has them. */
void save_number_records(campaign *self) {
    g_autoptr(GHashTable) current = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (self->problem || !make_folders(self->records_folder, &self->problem))
        return;
    for (int goal = FIRST_NUMBER; goal < MOST_GOALS; goal++) {
        const records *holder = highest_job(self, goal);
        shark_board board;
        if (holder && copy_record(holder, goal, &board) &&
            g_hash_table_add(current, file_name(SINGLE(board))))
            write_into(self, self->records_folder, SINGLE(board));
    }
    if (self->problem || g_hash_table_size(current) == 0)
        return;
    g_autoptr(GPtrArray) paths = list_folder(self->records_folder, NULL);
    for (guint i = 0; paths && i < paths->len; i++)
        if (!g_hash_table_contains(current, base_name(paths->pdata[i])))
            remove_own_file(paths->pdata[i], NULL);
}

/* The folder may have been someone's before it was ours, so other files are not read. */
void load_number_records(campaign *self, GPtrArray *out) {
    g_autoptr(GPtrArray) paths = list_folder(self->records_folder, NULL);
    for (guint i = 0; paths && i < paths->len && !self->problem; i++)
        if (is_own_file(paths->pdata[i]))
            boards_load(out, paths->pdata[i], &self->problem);
}

/* The records, the given boards unless they are very many, and whichever others add a feature. */
void write_seeds(campaign *self) {
    g_autofree char *folder = g_build_filename(self->state_folder, "seeds", NULL);
    g_autofree char *few = g_build_filename(self->state_folder, "few-seeds", NULL);
    guint count = self->passed->len;
    if (!make_folders(folder, &self->problem) || !make_folders(few, &self->problem))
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
    write_into(self, few, SINGLE(*entries->board));
}
