/* Ranks the lines, by the changes that were tried and by the clues. */
#include "mutants/trial.h"

enum { MOST_SUSPECTS = 5, MOST_ROUNDS = 4 };

/* A change of each kind is this likely to undo a slip, and not just to hide it. */
static const double likelihood[CHANGE_KINDS] = {
    [SWAP] = 1,    [DROP] = 0.5, [ENLARGE] = 1.2, [ADJUST] = 0.8,
    [FORCE] = 0.8, [RENAME] = 1, [EXTEND] = 0.6,  [INSERT] = 0.6};

/* A slip's own fix leaves the work on passing boards nearly as it was. A change that moves it by
 * this part is half as likely to be that. */
static const double drift_to_halve = 0.002;

/* A clue is worth the first beside a change, and none under the second is worth listing. */
static const double worth_of_a_clue = 0.015, least_suspicion = 0.8;

/* Code that a change stops from running gets this part of the change's score. */
static const double share_of_stopped = 0.5;

/* A change that is not quite right is far weaker evidence than one that is. */
static double score_of(const mutant *change) {
    if (!change || change->fixed == 0)
        return 0;
    double fixed = (double)change->fixed / change->failing_tried;
    double exactness = (fixed == 1 ? 1 : 0.15 * fixed * fixed) * (change->broken == 0 ? 1 : 0.1);
    return exactness * likelihood[change->kind] * pow(change->plausibility, 0.25) /
           (1 + change->drift / drift_to_halve);
}

static double score_of_line(const suspect *line) {
    double clue = line->suspicion >= least_suspicion ? worth_of_a_clue : 0;
    double own = score_of(line->best);
    double inherited = share_of_stopped * score_of(line->stopper) * pow(line->suspicion, 4);
    return MAX(own, inherited) + 0.2 * MIN(own, inherited) + clue * pow(line->suspicion, 4);
}

static int likeliest_first(gconstpointer left, gconstpointer right) {
    return HIGHEST_FIRST(score_of_line(*(suspect *const *)left),
                         score_of_line(*(suspect *const *)right));
}

static GPtrArray *list_suspects(const trial *self, bool verified_only) {
    FOR_EACH (suspect, line, self->lines)
        line->best = line->stopper = NULL;
    FOR_EACH (mutant, change, self->mutants) {
        suspect *own = line_of(self, change->file, change->line);
        if ((change->stopped || !verified_only) && score_of(change) > score_of(own->best))
            own->best = change;
        FOR_EACH (suspect, line, change->stopped)
            line->stopper = score_of(change) > score_of(line->stopper) ? change : line->stopper;
    }
    GPtrArray *listed = new_list();
    FOR_EACH (suspect, line, self->lines)
        if (score_of_line(line) > 0)
            g_ptr_array_add(listed, line);
    g_ptr_array_sort(listed, likeliest_first);
    g_ptr_array_set_size(listed, MIN((int)listed->len, MOST_SUSPECTS));
    return listed;
}

/* The screening saw one build and some of the boards. An offer has met them all. */
static void verify(mutant *change, const trial *self) {
    try_mutant(change, self);
    if (change->fixed > 0)
        find_stopped_lines(self, change);
}

static void verify_best_changes(const trial *self) {
    GPtrArray *unverified = new_list();
    FOR_EACH (const suspect, line, list_suspects(self, false)) {
        if (line->best && !line->best->stopped) {
            line->best->stopped = new_list();
            g_ptr_array_add(unverified, line->best);
        }
    }
    work_through(self, unverified, (GFunc)verify, self);
}

static const char *describe_effect(const mutant *change) {
    GString *words =
        new_string(formatted("if %s at column %d, ", describe_mutant(change), column_of(change)));
    append(words, change->fixed == change->failing_tried ? "all " : "%u of ", change->fixed);
    append(words, "%u failing boards pass, ", change->failing_tried);
    append(words, change->broken ? "but %u" : "and none", change->broken);
    append(words, " of %u others break%s", change->passing_tried, change->broken > 1 ? "" : "s");
    if (change->stopped->len > 0)
        append(words, "; but it stops the code at %s from running on them, so suspect that too",
               place_of((const suspect *)change->stopped->pdata[0]));
    return words->str;
}

static const char *give_reason(const trial *self, const suspect *line) {
    GStrv reasons = concatenate(NULL, WORDS(line->best ? describe_effect(line->best) : NULL));
    const mutant *stopper = line->stopper;
    if (score_of(stopper) > score_of(line->best))
        append_word(&reasons,
                    formatted("%u failing boards pass once a change at %s stops this from running",
                              stopper->fixed,
                              place_of(line_of(self, stopper->file, stopper->line))));
    append_word(&reasons, line->suspicion > 1 || !line->best ? line->remark : NULL);
    return joined(reasons, "; ");
}

json_t *rank_lines(const trial *self, workspace *space) {
    /* A change may rank lower once it is verified, and let another in. */
    for (int rounds = 0; rounds < MOST_ROUNDS; rounds++)
        verify_best_changes(self);
    json_t *list = json_array();
    FOR_EACH (const suspect, line, list_suspects(self, true)) {
        const mutant *best = line->best;
        const char *reason = give_reason(self, line);
        remark(space, "%s  %s\n    %s\n", place_of(line),
               g_strstrip(split(line->file->code, "\n")[line->number - 1]), reason);
        json_t *entry = json_pack("{so si so so}", "file", json_text(line->file->path), "line",
                                  line->number, "reason", json_text(reason), "change",
                                  json_text(best ? describe_mutant(best) : NULL));
        if (best)
            json_object_update_new(entry, json_pack("{si si so}", "column", column_of(best),
                                                    "length", best->end - best->start,
                                                    "replacement", json_text(best->replacement)));
        json_array_append_new(list, entry);
    }
    return list;
}
