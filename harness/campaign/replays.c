/* Replays boards on the probes, before the engines and after them. */
#include "campaign/state.h"

static void replay_all(campaign *self, replay progress) {
    for (finding *seen;
         !campaign_is_over(self) && (seen = next_failure(&progress, &self->problem));) {
        /* That is a fault of the file, and a fresh copy of its board would not show it. */
        if (seen->failure.kind == STALE_ANSWER)
            seen->path = progress.last->path;
        record_failure(self, seen, "the corpus replay", progress.tested, (triage_options){0});
    }
}

static bool is_reported(const campaign *self, const shark_board *board) {
    FOR_EACH (const finding, found, self->space->findings)
        if (is_same_board(finding_board(found), board))
            return true;
    return false;
}

/* Reports again each shrunk finding that still fails, and adds the other boards to the seeds. */
static void replay_findings(campaign *self) {
    const char *folder = workspace_path(self->space, "findings");
    GPtrArray *earlier = boards_new();
    if (self->problem || !exists(folder) || !boards_load(earlier, folder, &self->problem))
        return;
    FOR_EACH (const board_file, file, earlier) {
        outcome result = {.kind = UNFINISHED};
        if (file->role != UNSHRUNK_BOARD)
            subject_run(self->probe, file->calls, (run_options){.fresh = true, .thorough = true},
                        &result);
        if (!has_failed(&result))
            boards_add(self->files, file->calls, file->path);
        else if (!is_reported(self, board_in(file)))
            record_failure(self, finding_new(self->probe, file->calls, &result), "an earlier run",
                           self->probe, (triage_options){.already_shrunk = true});
    }
}

/* Of equal boards, this lists the first, and each that has an answer of its own to check. */
static GPtrArray *without_repeats(campaign *self) {
    GPtrArray *distinct = new_list();
    GHashTable *names = new_table();
    FOR_EACH (board_file, file, self->files)
        if (g_hash_table_add(names, name_of(file->calls)) || file->answer != NO_ANSWER)
            g_ptr_array_add(distinct, file);
    self->replayed = g_hash_table_size(names);
    boards_sort(distinct);
    return distinct;
}

void replay_corpora(campaign *self) {
    replay_findings(self);
    if (campaign_is_over(self))
        return;
    load_records(self);
    guint first_working = self->files->len;
    if (self->problem || !boards_load(self->files, self->corpus_folder, &self->problem))
        return;
    for (guint i = first_working; i < self->files->len; i++)
        ((board_file *)self->files->pdata[i])->role = WORKING_BOARD;

    replay_all(self, (replay){self->probe, without_repeats(self), .passed = self->passed});
    if (campaign_is_over(self))
        self->replayed = MIN(self->replayed, self->passed->len + 1);
    FOR_EACH (const board_file, file, self->passed) {
        keep_board(self, file->calls);
        records_offer_board(self->space->best, board_in(file));
    }
}

void replay_on_shipping_builds(campaign *self) {
    GPtrArray *titles = new_list();
    for (guint i = 1; i < self->subjects->len && !campaign_is_over(self); i++) {
        subject *shipping = self->subjects->pdata[i];
        replay_all(self, (replay){shipping, self->passed, .done = self->shipped});
        g_ptr_array_add(titles, (char *)builds[shipping->build].title);
    }
    self->shipped = self->passed->len;
    add_keys(self->space, "{so}", "shipping_builds", json_texts(titles));
}
