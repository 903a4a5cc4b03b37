/* Writes the boards that a campaign keeps, and those that it gives its engines. */
#include "campaign/state.h"

/* Engines spend a millisecond or more on each seed, and most of a large corpus adds nothing. */
enum { MOST_PLAIN_SEEDS = 1200 };

static char *file_name(sequence calls) {
    return formatted("%s%s", name_of(calls), extension_of(calls));
}

static void write_into(campaign *self, const char *folder, sequence calls) {
    LOCAL_ARENA;
    const char *path = join_path(folder, file_name(calls));
    if (!self->problem && !is_taken(path))
        write_file(path, text_of(calls), &self->problem);
}

void keep_board(campaign *self, sequence calls) {
    if (g_hash_table_add(self->kept, file_name(calls)))
        write_into(self, self->corpus_folder, calls);
}

const records *highest_records(const campaign *self, int goal) {
    const records *highest = NULL;
    FOR_EACH (const job, each, self->jobs) {
        const records *own = &each->memory->search.goals.best;
        if (goal < goal_count(own) && has_record(own, goal) &&
            (!highest || own->at[goal].value > highest->at[goal].value))
            highest = own;
    }
    return highest;
}

char *record_name(const shark_board *board) {
    return join_path("records", file_name(SINGLE(*board)));
}

/* What this replaces is safe: the records of earlier runs were seeds, so the corpus has them. */
void save_records(campaign *self) {
    LOCAL_ARENA;
    GHashTable *current = new_table();
    for (int goal = 0; goal < MOST_GOALS && !self->problem; goal++) {
        const records *holder = highest_records(self, goal);
        /* A job may be writing as this reads, so the copy is checked. */
        shark_board board = holder ? holder->boards[goal] : (shark_board){0};
        char *name = shark_board_is_valid(&board) ? record_name(&board) : NULL;
        if (name && g_hash_table_add(current, name) && !is_taken(workspace_path(self->space, name)))
            write_own_file(self->space->files, name, text_of(SINGLE(board)), &self->problem);
    }
    FOR_EACH (const char, name, own_names(self->space->files, "records/"))
        if (!self->problem && g_hash_table_size(current) > 0 &&
            !g_hash_table_contains(current, name))
            remove_own(self->space->files, name, NULL);
}

/* The folder may have been someone's before it was ours, so other files are not read. */
void load_records(campaign *self) {
    FOR_EACH (const char, path, list_folder(workspace_path(self->space, "records"), NULL))
        if (!self->problem && is_named_by_its_digest(path) &&
            boards_load(self->files, path, &self->problem))
            records_offer_board(self->space->best,
                                board_in(self->files->pdata[self->files->len - 1]));
}

/* The seeds are the records, the given boards unless they are very many, and whichever others add a
 * feature. */
void write_seeds(campaign *self) {
    self->seeds_folder =
        make_own_folder(self->space->files, "engine-state/seeds", first_problem(self));
    self->one_seed_folder =
        make_own_folder(self->space->files, "engine-state/seeds", first_problem(self));
    if (self->passed->len == 0)
        refuse(first_problem(self), "the core fails on every board that could be a seed");
    if (self->problem)
        return;
    LOCAL_ARENA;
    guint given = 0;
    FOR_EACH (const board_file, file, self->passed)
        given += file->role != WORKING_BOARD;
    selection *chosen = selection_new();
    FOR_EACH (const board_file, file, self->passed)
        selection_add(chosen, file,
                      file->role == WORKING_BOARD ||
                          (file->role != RECORD_BOARD && given > MOST_PLAIN_SEEDS));
    FOR_EACH (const candidate, next, selection_finish(chosen))
        if (next->is_kept)
            write_into(self, self->seeds_folder, SINGLE(*board_in(next->file)));
    write_into(self, self->one_seed_folder, SINGLE(*board_in(self->passed->pdata[0])));
}
