/* Ranks the lines, by the changes that were tried and by the clues. */
#include "mutants/trial.h"

enum { MOST_SUSPECTS = 5 };

/* Below this, a change is no evidence: it fixes too few boards, or breaks too many. */
static const double least_score = 0.04;

/* A clue is worth the first with no change behind it, and adds the second to one. */
static const double worth_of_a_remark = 0.4, worth_of_suspicion = 0.25;

/* Many lines fix a failure by switching a whole optimization off, which a slip's own fix seldom
 * does. Such a change is mostly a forced condition or a dropped statement, and it costs time. */
static const double likelihood[CHANGE_KINDS] = {
    [SWAP] = 1, [ENLARGE] = 1, [ADJUST] = 0.95, [RENAME] = 0.95, [FORCE] = 0.75, [DROP] = 0.75};
static const double noise_in_slowdown = 1.2;

typedef struct {
    const source_file *file;
    int line;
    const mutant *best; /* It is NULL if only a clue points here. */
    const char *remark;
    double score;
} suspect;

static double slowdown_of(const mutant *change, const mutant *unchanged) {
    return change->broken == 0 ? change->cpu_seconds / MAX(unchanged->cpu_seconds, 1e-6) : 1;
}

/* A change that is not quite right is far weaker evidence than one that is. */
static double score_of(const mutant *change, const mutant *unchanged) {
    if (change->fixed == 0 || change->passing_tried == 0)
        return 0;
    double fixed = (double)change->fixed / change->failing_tried;
    double kept = 1 - (double)change->broken / change->passing_tried;
    double exactness = (change->broken == 0 ? 1 : 0.6) * (fixed == 1 ? 1 : 0.7);
    double speed = sqrt(fmin(noise_in_slowdown / slowdown_of(change, unchanged), 1));
    return fixed * pow(kept, 4) * exactness * likelihood[change->kind] * fmax(speed, 0.7);
}

static suspect weigh_line(const trial *self, clue known, const mutant *unchanged,
                          const source_file *file, int line) {
    suspect result = {file, line, NULL, known.remark};
    FOR_EACH (const mutant, change, self->mutants) {
        if (change->file == file && change->line == line &&
            score_of(change, unchanged) > fmax(result.score, least_score)) {
            result.best = change;
            result.score = score_of(change, unchanged);
        }
    }
    result.score = fmax(result.score, known.remark ? worth_of_a_remark : 0) *
                   (1 + worth_of_suspicion * known.suspicion);
    return result;
}

static int likeliest_first(gconstpointer left, gconstpointer right) {
    double a = ((const suspect *)left)->score;
    double b = ((const suspect *)right)->score;
    return (a < b) - (a > b);
}

static const char *describe_effect(const mutant *change, const mutant *unchanged) {
    double slowdown = slowdown_of(change, unchanged);
    return formatted(
        "if %s, %s %u failing boards pass, %s%s", describe_mutant(change),
        change->fixed == change->failing_tried ? "all" : formatted("%u of", change->fixed),
        change->failing_tried,
        change->broken == 0
            ? formatted("and none of %u others breaks", change->passing_tried)
            : formatted("but %u of %u others break", change->broken, change->passing_tried),
        slowdown > 1.5 ? formatted("; it takes %.1f times as long", slowdown) : "");
}

json_t *rank_lines(const trial *self, GHashTable *clues, const mutant *unchanged,
                   workspace *space) {
    GArray *suspects = new_array(sizeof(suspect));
    FOR_EACH (const source_file, file, self->files) {
        for (int line = 1; line <= file->lines; line++) {
            suspect next = weigh_line(self, clue_at(clues, file, line), unchanged, file, line);
            if (next.score > 0)
                g_array_append_val(suspects, next);
        }
    }
    g_array_sort(suspects, likeliest_first);

    json_t *list = json_array();
    for (guint i = 0; i < MIN(suspects->len, MOST_SUSPECTS); i++) {
        const suspect *listed = &g_array_index(suspects, suspect, i);
        const char *reason =
            listed->best
                ? joined((GStrv)WORDS(describe_effect(listed->best, unchanged), listed->remark),
                         "; ")
                : listed->remark;
        remark(space, "%s:%d  %s\n    %s\n", listed->file->path, listed->line,
               g_strstrip(split(listed->file->code, "\n")[listed->line - 1]), reason);
        json_array_append_new(
            list, json_pack("{so si so so}", "file", json_text(listed->file->path), "line",
                            listed->line, "reason", json_text(reason), "change",
                            json_text(listed->best ? describe_mutant(listed->best) : NULL)));
    }
    return list;
}
