/* What sets the failing boards apart, line by line, as the sites show it. */
#include "locate/evidence.h"

#include "sites/readings.h"

#include <string.h>

enum { MOST_FAILING_READ = 20, MOST_PASSING_READ = 150 };

/* What may hold of a site in one run. For a comparison, the first two are its outcomes. */
enum { HAS_FIRST_NUMBER, HAS_SECOND_NUMBER, IS_PAST_LIMIT, FACTS };

typedef struct {
    guint boards;
    guint with[MOST_SITES][FACTS];
} tally;

static clue *add_clue(evidence *self, const char *place) {
    if (!g_hash_table_contains(self->clues, place))
        g_hash_table_insert(self->clues, g_strdup(place), g_new0(clue, 1));
    return g_hash_table_lookup(self->clues, place);
}

const clue *clue_at(const evidence *self, const char *file, int line) {
    g_autofree char *place = g_strdup_printf("%s:%d", file, line);
    return g_hash_table_lookup(self->clues, place);
}

/* A run that does not return leaves no readings. */
static tally *read_boards(const evidence *self, subject *probe, const GPtrArray *boards,
                          guint most) {
    tally *counts = g_new0(tally, 1);
    const site_readings *readings = &probe_block_of(probe)->readings;
    for (guint i = 0; i < MIN(boards->len, most); i++) {
        step once = {1, WITH_TRACE, *board_in(boards->pdata[i])};
        outcome result;
        subject_run(probe, sequence_of(&once), (run_options){self->run_seconds}, &result);
        if (result.kind != PASSED && result.kind != WRONG_ANSWER)
            continue;
        counts->boards++;
        for (int index = 0; index < sites_read(readings); index++) {
            const site *at = &readings->sites[index];
            double values[SITE_NUMBERS];
            read_site(at, 0, values);
            bool has_limit =
                at->limit > 0 && at->kind != SITE_DIFFERENCE && at->kind != SITE_EQUALITY;
            counts->with[index][HAS_FIRST_NUMBER] += values[0] != NO_VALUE;
            counts->with[index][HAS_SECOND_NUMBER] += values[1] != NO_VALUE;
            counts->with[index][IS_PAST_LIMIT] += has_limit && values[0] >= at->limit;
        }
    }
    return counts;
}

static void weigh_site(evidence *self, const char *label, const guint failing[FACTS],
                       const guint passing[FACTS], guint all_failing, guint all_passing) {
    g_auto(GStrv) parts = g_strsplit(label, "\t", 2);
    if (!parts[0])
        return;
    clue *line = add_clue(self, parts[0]);
    for (int fact = 0; fact < FACTS; fact++) {
        /* Ochiai's measure, with the two kinds of board given equal weight. */
        double among_failing = (double)failing[fact] / all_failing;
        double among_passing = (double)passing[fact] / MAX(all_passing, 1);
        if (failing[fact] > 0)
            line->suspicion =
                MAX(line->suspicion, among_failing / sqrt(among_failing + among_passing));
    }
    if (parts[1] && !line->remark && failing[IS_PAST_LIMIT] == all_failing &&
        10 * passing[IS_PAST_LIMIT] < all_passing)
        line->remark = g_strdup_printf("%s passes its limit here on all %u failing boards that "
                                       "were read, and on %u of %u others",
                                       parts[1], all_failing, passing[IS_PAST_LIMIT], all_passing);
}

void gather_clues(evidence *self) {
    const signature *crash = &self->found->failure.signature;
    if (*crash->place)
        *add_clue(self, crash->place) =
            (clue){1, g_strdup_printf("it crashes here: %s", crash->error)};
    core *tested = self->plan->tested;
    g_autoptr(subject) probe = core_has_build(tested, BUILD_INSTRUMENTED)
                                   ? core_subject(tested, BUILD_INSTRUMENTED, NULL)
                                   : NULL;
    if (!probe)
        return;
    probe_skip_lines(probe);
    g_autofree tally *failing = read_boards(self, probe, self->failing, MOST_FAILING_READ);
    g_autofree tally *passing = read_boards(self, probe, self->passing, MOST_PASSING_READ);
    const site_readings *readings = &probe_block_of(probe)->readings;
    for (int index = 0; failing->boards > 0 && index < sites_read(readings); index++) {
        g_autofree char *label = g_strndup(readings->labels[index], LONGEST_LABEL - 1);
        weigh_site(self, label, failing->with[index], passing->with[index], failing->boards,
                   passing->boards);
    }
}
