#include "corpus/selection.h"

#include "corpus/cover.h"
#include "corpus/replay.h"
#include "report/report.h"

typedef struct {
    GPtrArray *subjects;   /* give the verdict; the first also gives the edges */
    subject *instrumented; /* gives the numbers; NULL for a core that is meant for gcc */
    records *best;
} survey;

static void list_failure(const finding *found, const board_file *file) {
    g_autofree char *headline = headline_of(found);
    g_autofree char *again = command_of(found, file->path);
    say("%s: %s\n  %s", kind_of(found), headline, again);
}

/* The numbers are those of the call with a trace. */
static finding *read_numbers(survey *self, const cover_entry *entry, GError **error) {
    step once = {1, WITH_TRACE, *entry->board};
    outcome result;
    subject_run(self->instrumented, sequence_of(&once), (run_options){0}, &result);
    if (has_verdict(&result, error) && has_failed(&result))
        return finding_new(self->instrumented, sequence_of(&once), &result);
    records_offer_numbers(self->best, entry->board, &probe_block_of(self->instrumented)->readings,
                          (number_source){entry->measures[MEASURE_MEALS], .traced = true});
    return NULL;
}

static bool survey_board(survey *self, candidate *next, cover_entry *entry, GError **error) {
    g_autoptr(finding) found = replay_on_builds(self->subjects, next->file, 0, error);
    /* A sequence's worth is in its order, which no measure sees. */
    bool single = is_single(next->file->calls);
    if (!single && next->state == LOOSE)
        next->state = CHOSEN;
    cover_measure(entry, board_in(next->file));
    entry->barred = !single || next->state == ASIDE;
    if (!found && !*error && !entry->barred && self->instrumented)
        found = read_numbers(self, entry, error);
    if (found) {
        list_failure(found, next->file);
        next->state = FAILING;
        entry->barred = true;
    }
    if (!entry->barred) {
        cover_add_edges(entry, probe_block_of(self->subjects->pdata[0])->reply.edges);
        records_offer_game(self->best, entry->board, entry->measures);
    }
    return !*error;
}

static void choose(GArray *candidates, size_t index) {
    candidate *chosen = &g_array_index(candidates, candidate, index);
    if (chosen->state == LOOSE)
        chosen->state = CHOSEN;
}

/* `offers` has the table's count of offers after each candidate, which names a record's holder. */
static void choose_record_holders(GArray *candidates, const records *best,
                                  const uint64_t offers[]) {
    for (int goal = FIRST_NUMBER; goal < goal_count(best); goal++) {
        guint holder = 0;
        while (holder + 1 < candidates->len && offers[holder] < best->at[goal].offer)
            holder++;
        if (has_record(best, goal))
            choose(candidates, holder);
    }
}

bool select_boards(core *tested, GArray *candidates, GError **error) {
    g_autoptr(GPtrArray) subjects = core_subjects(tested, error);
    if (!subjects)
        return false;
    bool has_sites = core_has_build(tested, BUILD_INSTRUMENTED);
    g_autoptr(subject) instrumented =
        has_sites ? core_subject(tested, BUILD_INSTRUMENTED, error) : NULL;
    if (*error)
        return false;
    g_autofree records *best = g_new0(records, 1);
    g_autofree cover_entry *entries = g_new(cover_entry, candidates->len);
    g_autofree uint64_t *offers = g_new(uint64_t, candidates->len);
    survey self = {subjects, instrumented, best};
    for (guint i = 0; i < candidates->len; i++) {
        if (!survey_board(&self, &g_array_index(candidates, candidate, i), &entries[i], error))
            return false;
        offers[i] = best->offers;
        if (progress_is_due())
            show_progress("%u of %u boards replayed", i + 1, candidates->len);
    }
    clear_progress();

    choose_record_holders(candidates, best, offers);
    for (guint i = 0; i < candidates->len; i++)
        entries[i].fixed = g_array_index(candidates, candidate, i).state != LOOSE;
    g_autofree size_t *chosen = g_new(size_t, candidates->len + 1);
    size_t count = cover_choose(entries, candidates->len, best, chosen);
    for (size_t i = 0; i < count; i++)
        choose(candidates, chosen[i]);
    return true;
}

guint count_candidates(const GArray *candidates, candidate_state wanted) {
    guint count = 0;
    for (guint i = 0; i < candidates->len; i++)
        count += g_array_index(candidates, candidate, i).state == wanted;
    return count;
}
