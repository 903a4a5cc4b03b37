#include "corpus/selection.h"

#include "corpus/replay.h"
#include "report/report.h"

typedef struct {
    long long height;
    guint holder;
} number_peak;

static void offer_numbers(number_peak peaks[], const site_list *numbers, int meals, guint holder) {
    for (size_t i = 0; i < MIN(numbers->count, MOST_SITES); i++) {
        long long values[NUMBERS_PER_SITE];
        read_site(&numbers->sites[i], 1.0 / (meals + 1), values);
        for (size_t which = 0; which < NUMBERS_PER_SITE; which++)
            if (values[which] > peaks[i * NUMBERS_PER_SITE + which].height)
                peaks[i * NUMBERS_PER_SITE + which] = (number_peak){values[which], holder};
    }
}

static void report_failure(const subject *probe, const board_file *file, const outcome *result) {
    g_autoptr(finding) found = finding_new(probe, file->calls, result);
    g_autofree char *headline = headline_of(found);
    g_autofree char *again = command_of(found, file->path);
    say("%s: %s\n  %s", kind_of(found), headline, again);
}

static bool survey(subject *probe, GArray *candidates, cover_entry entries[], number_peak peaks[],
                   GError **error) {
    for (guint i = 0; i < candidates->len; i++) {
        candidate *next = &g_array_index(candidates, candidate, i);
        outcome result;
        replay_file(probe, next->file, (terms){.thorough = true}, &result);
        if (!has_verdict(&result, error))
            return false;
        if (has_failed(&result)) {
            report_failure(probe, next->file, &result);
            next->standing = FAILING;
        }
        /* A sequence's worth is in its order, which no measure sees. */
        bool single = is_single(next->file->calls);
        if (!single && next->standing == LOOSE)
            next->standing = CHOSEN;
        cover_measure(&entries[i], board_in(next->file));
        entries[i].barred = !single || next->standing == FAILING || next->standing == ASIDE;
        if (!entries[i].barred) {
            cover_add_edges(&entries[i], core_reply(probe)->edges);
            offer_numbers(peaks, &core_reply(probe)->numbers, entries[i].measures[MEASURE_MEALS],
                          i);
        }
        if (progress_is_due())
            show_progress("%u of %u boards replayed", i + 1, candidates->len);
    }
    clear_progress();
    return true;
}

static void choose(GArray *candidates, size_t index) {
    candidate *chosen = &g_array_index(candidates, candidate, index);
    chosen->standing = chosen->standing == LOOSE ? CHOSEN : chosen->standing;
}

bool select_boards(core *tested, GArray *candidates, GError **error) {
    g_autoptr(subject) probe = core_surveyor(tested, error);
    g_autofree cover_entry *entries = g_new(cover_entry, candidates->len);
    g_autofree number_peak *peaks = g_new(number_peak, MOST_NUMBERS);
    for (int number = 0; number < MOST_NUMBERS; number++)
        peaks[number].height = UNSEEN;
    if (!probe || !survey(probe, candidates, entries, peaks, error))
        return false;

    for (int number = 0; number < MOST_NUMBERS; number++)
        if (peaks[number].height != UNSEEN)
            choose(candidates, peaks[number].holder);
    for (guint i = 0; i < candidates->len; i++)
        entries[i].fixed = g_array_index(candidates, candidate, i).standing != LOOSE;
    g_autofree size_t *chosen = g_new(size_t, candidates->len + 1);
    for (size_t left = cover_choose(entries, candidates->len, chosen); left > 0; left--)
        choose(candidates, chosen[left - 1]);
    return true;
}

guint count_standing(const GArray *candidates, standing wanted) {
    guint count = 0;
    for (guint i = 0; i < candidates->len; i++)
        count += g_array_index(candidates, candidate, i).standing == wanted;
    return count;
}
