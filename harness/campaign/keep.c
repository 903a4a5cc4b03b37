/* The boards that a campaign keeps, and those that it gives its engines. */
#include "campaign/state.h"

#include <string.h>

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
    if (!self->problem && !exists(path))
        write_file(path, text, &self->problem);
}

void campaign_keep(campaign *self, sequence calls) {
    if (g_hash_table_add(self->kept, file_name(calls)))
        write_into(self, self->kept_folder, calls);
}

/* A job may be writing as this reads, so the copy is checked. */
static bool copy_peak(const job *from, int goal, shark_board *board) {
    *board = from->tally->explorer.best.at[goal].board;
    return shark_board_is_valid(board);
}

/* Before they are shown, so that not even SIGKILL loses a record that was reported. */
void campaign_keep_records(campaign *self) {
    records *best = &self->space->best;
    shark_board board;
    for (const job *next = self->jobs; next < self->jobs + self->job_count; next++)
        for (int slot = 0; slot < RECORD_COUNT; slot++)
            if (next->tally->explorer.best.heights[slot] > best->values[slot] &&
                copy_peak(next, slot, &board) && records_try(best, &board)) {
                campaign_keep(self, SINGLE(board));
                g_ptr_array_add(self->passed, boards_add(self->files, SINGLE(board), ""));
            }
}

static const job *highest_job(const campaign *self, int goal) {
    const job *highest = NULL;
    long long height = UNSEEN;
    for (const job *next = self->jobs; next < self->jobs + self->job_count; next++) {
        const peaks *its = &next->tally->explorer.best;
        if (goal < its->count && its->heights[goal] > height) {
            highest = next;
            height = its->heights[goal];
        }
    }
    return highest;
}

/* What this replaces is safe: the records of earlier runs were seeds, so the corpus has them. */
void campaign_save_peaks(campaign *self) {
    g_autoptr(GHashTable) current = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (self->problem || !make_folders(self->records_folder, &self->problem))
        return;
    for (int goal = FIRST_NUMBER; goal < MOST_GOALS; goal++) {
        const job *holder = highest_job(self, goal);
        shark_board board;
        if (holder && copy_peak(holder, goal, &board) &&
            g_hash_table_add(current, file_name(SINGLE(board))))
            write_into(self, self->records_folder, SINGLE(board));
    }
    g_autoptr(GPtrArray) paths = self->problem ? NULL : list_folder(self->records_folder, NULL);
    for (guint i = 0; paths && i < paths->len && g_hash_table_size(current) > 0; i++)
        if (!g_hash_table_contains(current, base_name(paths->pdata[i])))
            remove_tree(paths->pdata[i], NULL);
}

void campaign_write_seeds(campaign *self) {
    g_autofree char *folder = g_build_filename(self->state_folder, "seeds", NULL);
    g_autofree char *few = g_build_filename(self->state_folder, "few-seeds", NULL);
    if (!make_folders(folder, &self->problem) || !make_folders(few, &self->problem))
        return;
    guint count = self->passed->len;
    if (count == 0 && !refuse(&self->problem, "the core fails on every board that could be a seed"))
        return;
    guint given = 0;
    g_autofree cover_entry *entries = g_new(cover_entry, count);
    for (guint i = 0; i < count; i++) {
        const board_file *file = self->passed->pdata[i];
        cover_measure(&entries[i], board_in(file));
        records_offer(&self->space->best, board_in(file), entries[i].measures);
        given += !g_str_has_prefix(file->path, self->kept_folder);
    }
    for (guint i = 0; i < count; i++) {
        const char *path = ((board_file *)self->passed->pdata[i])->path;
        entries[i].fixed =
            g_str_has_prefix(path, self->records_folder) ||
            (given <= MOST_PLAIN_SEEDS && !g_str_has_prefix(path, self->kept_folder));
        if (entries[i].fixed)
            write_into(self, folder, SINGLE(*entries[i].board));
    }
    g_autofree size_t *chosen = g_new(size_t, count + 1);
    for (size_t left = cover_choose(entries, count, chosen); left > 0; left--)
        write_into(self, folder, SINGLE(*entries[chosen[left - 1]].board));
    write_into(self, few, SINGLE(*entries->board));
}
