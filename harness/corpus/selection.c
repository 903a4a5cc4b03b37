#include "corpus/selection.h"

#include "corpus/replay.h"
#include "report/report.h"

typedef struct {
    subject *sanitized;    /* gives the verdict and the edges */
    subject *instrumented; /* gives the numbers; or NULL */
    records *best;
} survey;

static void report_failure(const subject *probe, const board_file *file, const outcome *result) {
    g_autoptr(finding) found = finding_new(probe, file->calls, result);
    g_autofree char *headline = headline_of(found);
    g_autofree char *again = command_of(found, file->path);
    say("%s: %s\n  %s", kind_of(found), headline, again);
}

/* The numbers are those of the call with a trace. */
static bool read_numbers(survey *self, candidate *next, const cover_entry *entry, GError **error) {
    step once = {1, true, *entry->board};
    outcome result;
    subject_run(self->instrumented, sequence_of(&once), (run_options){0}, &result);
    if (!has_verdict(&result, error))
        return false;
    if (result.kind == PASSED)
        records_offer_numbers(self->best, entry->board,
                              &probe_block_of(self->instrumented)->readings,
                              entry->measures[MEASURE_MEALS], false);
    else if (next->state == LOOSE)
        next->state = CHOSEN; /* what it adds is not known */
    return true;
}

static bool survey_board(survey *self, candidate *next, cover_entry *entry, GError **error) {
    outcome result;
    replay_file(self->sanitized, next->file, (run_options){.thorough = true}, &result);
    if (!has_verdict(&result, error))
        return false;
    if (has_failed(&result)) {
        report_failure(self->sanitized, next->file, &result);
        next->state = FAILING;
    }
    /* A sequence's worth is in its order, which no measure sees. */
    bool single = is_single(next->file->calls);
    if (!single && next->state == LOOSE)
        next->state = CHOSEN;
    cover_measure(entry, board_in(next->file));
    entry->barred = !single || next->state == FAILING || next->state == ASIDE;
    if (entry->barred)
        return true;
    cover_add_edges(entry, probe_block_of(self->sanitized)->reply.edges);
    records_offer_game(self->best, entry->board, entry->measures);
    return !self->instrumented || read_numbers(self, next, entry, error);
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

static bool check_numbers(const survey *self, const GError *problem, bool to_remove,
                          GError **error) {
    if (self->best->numbers > 0 || (!problem && self->best->offers == 0))
        return true;
    const char *cause = problem ? problem->message : "no site could be placed in it";
    if (to_remove)
        return refuse(error,
                      "nothing was removed: the core's own numbers cannot be read, so a board that "
                      "holds a record of one would seem to add nothing.\n%s",
                      cause);
    note_limitation(
        "the core's own numbers cannot be read, so boards are not kept for them: %.500s", cause);
    return true;
}

bool select_boards(core *tested, GArray *candidates, bool to_remove, GError **error) {
    g_autoptr(subject) sanitized = core_subject(tested, BUILD_ADDRESS, error);
    if (!sanitized)
        return false;
    g_autoptr(GError) problem = NULL;
    g_autoptr(subject) instrumented = core_subject(tested, BUILD_INSTRUMENTED, &problem);
    g_autofree records *best = g_new0(records, 1);
    g_autofree cover_entry *entries = g_new(cover_entry, candidates->len);
    g_autofree uint64_t *offers = g_new(uint64_t, candidates->len);
    survey self = {sanitized, instrumented, best};
    for (guint i = 0; i < candidates->len; i++) {
        if (!survey_board(&self, &g_array_index(candidates, candidate, i), &entries[i], error))
            return false;
        offers[i] = best->offers;
        if (progress_is_due())
            show_progress("%u of %u boards replayed", i + 1, candidates->len);
    }
    clear_progress();
    if (!check_numbers(&self, problem, to_remove, error))
        return false;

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
