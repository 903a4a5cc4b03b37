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
