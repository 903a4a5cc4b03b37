/* Finds what sets the failing boards apart, line by line, as the sites show it. */
#include "mutants/trial.h"

enum { MOST_FAILING_READ = 20, MOST_PASSING_READ = 150 };

/* These may hold of a site in one run. For a comparison, the first two are its outcomes. */
enum { HAS_FIRST_NUMBER, HAS_SECOND_NUMBER, IS_PAST_LIMIT, FACTS };

typedef struct {
    guint boards;
    guint with[MOST_SITES][FACTS];
} tally;

static clue *add_clue(GHashTable *clues, const char *place) {
    if (!g_hash_table_contains(clues, place))
        g_hash_table_insert(clues, (char *)place, NEW(clue, 1));
    return g_hash_table_lookup(clues, place);
}

/* A line with no site, such as a declaration, is as suspect as one that runs on every board. */
clue clue_at(GHashTable *clues, const source_file *file, int line) {
    const clue *known = g_hash_table_lookup(clues, formatted("%s:%d", file->path, line));
    return known ? *known : (clue){M_SQRT1_2};
}

/* A run that does not return leaves no readings. */
static const tally *read_boards(const trial *self, subject *probe, const GPtrArray *boards,
                                guint most) {
    tally *counts = NEW(tally, 1);
    const site_readings *readings = &as_probe(probe)->block->readings;
    for (guint i = 0; i < MIN(boards->len, most); i++) {
        step traced = {1, WITH_TRACE, *board_in(boards->pdata[i])};
        outcome result;
        subject_run(probe, sequence_of(&traced), (run_options){self->run_seconds}, &result);
        if (result.kind != PASSED && result.kind != WRONG_ANSWER)
            continue;
        counts->boards++;
        for (int index = 0; index < sites_read(readings); index++) {
            const site *at = &readings->sites[index];
            double first = read_site(at, 0, 0);
            bool has_limit =
                at->limit > 0 && at->kind != SITE_DIFFERENCE && at->kind != SITE_EQUALITY;
            counts->with[index][HAS_FIRST_NUMBER] += first != NO_VALUE;
            counts->with[index][HAS_SECOND_NUMBER] += read_site(at, 1, 0) != NO_VALUE;
            counts->with[index][IS_PAST_LIMIT] += has_limit && first >= at->limit;
        }
    }
    return counts;
}

/* The suspicion is Ochiai's measure, with the two kinds of board given equal weight. */
static void weigh_site(clue *line, const char *what, int index, const tally *failing,
                       const tally *passing) {
    for (int fact = 0; fact < FACTS; fact++) {
        double among_failing = (double)failing->with[index][fact] / failing->boards;
        double among_passing = (double)passing->with[index][fact] / MAX(passing->boards, 1);
        if (among_failing > 0)
            line->suspicion =
                MAX(line->suspicion, among_failing / sqrt(among_failing + among_passing));
    }
    guint others = passing->with[index][IS_PAST_LIMIT];
    if (what && !line->remark && failing->with[index][IS_PAST_LIMIT] == failing->boards &&
        10 * others < passing->boards)
        line->remark = formatted("%s passes its limit here on all %u failing boards that were "
                                 "read, and on %u of %u others",
                                 what, failing->boards, others, passing->boards);
}

GHashTable *gather_clues(const trial *self, const finding *found) {
    GHashTable *clues = new_table();
    const signature *crash = &found->failure.signature;
    *add_clue(clues, crash->place) = (clue){1, formatted("it crashes here: %s", crash->error)};
    core *tested = self->plan->tested;
    subject *probe = core_has_build(tested, BUILD_INSTRUMENTED)
                         ? probe_for(self, tested, BUILD_INSTRUMENTED, NULL)
                         : NULL;
    if (!probe)
        return clues;
    const tally *failing = read_boards(self, probe, self->failing, MOST_FAILING_READ);
    const tally *passing = read_boards(self, probe, self->passing, MOST_PASSING_READ);
    const site_readings *readings = &as_probe(probe)->block->readings;
    for (int index = 0; failing->boards > 0 && index < sites_read(readings); index++) {
        GStrv label = split(formatted("%.*s", LONGEST_LABEL - 1, readings->labels[index]), "\t");
        if (label[0])
            weigh_site(add_clue(clues, label[0]), label[1], index, failing, passing);
    }
    return clues;
}
