/* What a campaign asks of the probes, before its engines and after them. */
#include "campaign/state.h"

#include "corpus/replay.h"

static const char by_replay[] = "the corpus replay";

typedef struct {
    campaign *owner;
    subject *tested;
    finding *in_trace_only;
} replaying;

static bool take_failure(sequence calls, const outcome *failure, const board_file *file,
                         void *context) {
    replaying *self = context;
    sighting where = {self->tested, .found_by = by_replay};
    /* That is a fault of the file, and a fresh copy of its board would not show it. */
    if (failure->kind == STALE_ANSWER)
        where.path = file->path;
    /* A wrong total makes a better report than a wrong trace, so the replay looks on. */
    if (shows_in_total(failure) || where.path)
        take_sighting(self->owner, where, calls, failure);
    else if (!self->in_trace_only)
        self->in_trace_only = finding_new(self->tested, calls, failure);
    return !campaign_is_over(self->owner);
}

static void replay(campaign *self, subject *tested, const GPtrArray *files, GPtrArray *passed) {
    replaying state = {self, tested};
    GError *problem = NULL;
    replay_in_batches(tested, files, (batch_replay){0, passed, take_failure, &state}, &problem);
    campaign_fail(self, problem);
    g_autoptr(finding) left = state.in_trace_only;
    if (left && !campaign_is_over(self))
        take_sighting(self, (sighting){tested, .found_by = by_replay}, left->calls, &left->failure);
}

static bool is_reported(const campaign *self, const shark_board *board) {
    for (guint i = 0; i < self->space->findings->len; i++)
        if (shark_board_compare(finding_board(self->space->findings->pdata[i]), board) == 0)
            return true;
    return false;
}

/* Reports again each shrunk finding that still fails, and adds the other boards to the seeds. */
static void replay_findings(campaign *self, GPtrArray *seeds) {
    g_autofree char *folder = workspace_path(self->space, "findings");
    g_autoptr(GPtrArray) earlier = boards_new();
    if (self->problem || !exists(folder) || !boards_load(earlier, folder, &self->problem))
        return;
    for (guint i = 0; i < earlier->len && !interrupted(); i++) {
        const board_file *file = earlier->pdata[i];
        outcome result = {.kind = UNFINISHED};
        if (file->role != UNSHRUNK_BOARD)
            subject_run(self->probe, file->calls, (run_options){.fresh = true, .thorough = true},
                        &result);
        sighting where = {self->probe, .found_by = "an earlier run", .already_shrunk = true};
        if (!has_failed(&result))
            boards_add(seeds, file->calls, file->path);
        else if (!is_reported(self, board_in(file)))
            take_sighting(self, where, file->calls, &result);
    }
}

static void load_working_corpus(campaign *self, GPtrArray *seeds) {
    load_records(self, seeds);
    guint first = seeds->len;
    if (!self->problem)
        boards_load(seeds, self->kept_folder, &self->problem);
    for (guint i = first; i < seeds->len; i++)
        ((board_file *)seeds->pdata[i])->role = WORKING_BOARD;
}

/* Of equal boards: each that has an answer of its own to check, and the one most like a seed. */
static GPtrArray *without_repeats(campaign *self, GPtrArray *seeds) {
    GPtrArray *distinct = g_ptr_array_new();
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < seeds->len; i++) {
        board_file *file = seeds->pdata[i];
        bool is_new = g_hash_table_add(names, name_of(file->calls));
        self->replayed += is_new;
        if (is_new || file->answer != NO_ANSWER)
            g_ptr_array_add(distinct, file);
    }
    boards_sort(distinct);
    return distinct;
}

void replay_corpora(campaign *self, GPtrArray *seeds) {
    replay_findings(self, seeds);
    if (!campaign_is_over(self))
        load_working_corpus(self, seeds);
    if (campaign_is_over(self))
        return;
    g_autoptr(GPtrArray) distinct = without_repeats(self, seeds);
    replay(self, self->probe, distinct, self->passed);
    if (campaign_is_over(self))
        self->replayed = MIN(self->replayed, self->passed->len + 1);
    for (guint i = 0; i < self->passed->len; i++) {
        const board_file *file = self->passed->pdata[i];
        keep_board(self, file->calls);
        if (campaign_is_over(self))
            records_offer_board(self->space->best, board_in(file));
    }
}

void replay_on_shipping_builds(campaign *self) {
    g_autoptr(GPtrArray) boards = g_ptr_array_new();
    for (; self->shipped < self->passed->len; self->shipped++)
        g_ptr_array_add(boards, self->passed->pdata[self->shipped]);
    json_t *tested = json_array();
    for (guint i = 1; i < self->subjects->len && !campaign_is_over(self); i++) {
        subject *shipping = self->subjects->pdata[i];
        replay(self, shipping, boards, NULL);
        json_array_append_new(tested, json_string(shipping->build_title));
    }
    json_object_set_new(self->space->extra, "shipping_builds", tested);
}
