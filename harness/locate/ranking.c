/* From the changes that were tried, and the clues, to the likeliest lines. */
#include "locate/evidence.h"

#include <string.h>

enum { MOST_SUSPECTS = 5 };

/* Below this, a change is no evidence: it mends too few boards, or breaks too many. */
static const double least_score = 0.04;

/* What a clue is worth with no change behind it, and what it adds to one. */
static const double worth_of_a_remark = 0.4, worth_of_suspicion = 0.25;

/* Many lines mend a failure by switching a whole optimization off, which a slip's own mend seldom
 * does. Such a change is mostly a forced condition or a dropped statement, and it costs time. */
static const double likelihood[CHANGE_KINDS] = {
    [SWAP] = 1, [ENLARGE] = 1, [ADJUST] = 0.95, [RENAME] = 0.95, [FORCE] = 0.75, [DROP] = 0.75};
static const double noise_in_slowdown = 1.2;

typedef struct {
    const source_file *file;
    int line;
    const mend *best; /* or NULL */
    const clue *clue; /* or NULL */
    double score;
} suspect;

static double score_of(const mend *tried) {
    if (tried->mended == 0 || tried->passing_tried == 0)
        return 0;
    double mended = (double)tried->mended / tried->failing_tried;
    double kept = 1 - (double)tried->broken / tried->passing_tried;
    /* A change that is not quite right is far weaker evidence than one that is. */
    double exactness = (tried->broken == 0 ? 1 : 0.6) * (mended == 1 ? 1 : 0.7);
    double speed = tried->broken == 0 ? sqrt(fmin(noise_in_slowdown / tried->slowdown, 1)) : 1;
    return mended * pow(kept, 4) * exactness * likelihood[tried->change.edit.kind] *
           fmax(speed, 0.7);
}

static suspect weigh_line(const evidence *self, const source_file *file, int line) {
    suspect result = {file, line, NULL, clue_at(self, file->path, line)};
    for (guint i = 0; i < self->mends->len; i++) {
        const mend *tried = &g_array_index(self->mends, mend, i);
        if (tried->change.file == file && tried->change.edit.line == line &&
            score_of(tried) > fmax(result.score, least_score)) {
            result.best = tried;
            result.score = score_of(tried);
        }
    }
    if (result.clue && result.clue->remark)
        result.score = fmax(result.score, worth_of_a_remark);
    result.score *=
        1 + worth_of_suspicion * (result.clue ? result.clue->suspicion : USUAL_SUSPICION);
    return result;
}

static int likeliest_first(gconstpointer left, gconstpointer right) {
    double a = ((const suspect *)left)->score;
    double b = ((const suspect *)right)->score;
    return (a < b) - (a > b);
}

static char *reason_for(const suspect *listed, const char *change_made) {
    GString *reason = g_string_new(NULL);
    const mend *tried = listed->best;
    if (tried) {
        g_string_printf(reason, "if %s, ", change_made);
        if (tried->mended == tried->failing_tried)
            g_string_append_printf(reason, "all %u failing boards pass", tried->mended);
        else
            g_string_append_printf(reason, "%u of %u failing boards pass", tried->mended,
                                   tried->failing_tried);
        if (tried->broken == 0)
            g_string_append_printf(reason, ", and none of %u others breaks", tried->passing_tried);
        else
            g_string_append_printf(reason, ", but %u of %u others break", tried->broken,
                                   tried->passing_tried);
        if (tried->broken == 0 && tried->slowdown > 1.5)
            g_string_append_printf(reason, "; it takes %.1f times as long", tried->slowdown);
    }
    if (listed->clue && listed->clue->remark)
        g_string_append_printf(reason, "%s%s", tried ? "; " : "", listed->clue->remark);
    return g_string_free(reason, false);
}

json_t *rank_lines(const evidence *self, GString *lines) {
    g_autoptr(GArray) suspects = g_array_new(false, false, sizeof(suspect));
    for (guint i = 0; i < self->files->len; i++) {
        const source_file *file = self->files->pdata[i];
        g_auto(GStrv) code = g_strsplit(file->code, "\n", -1);
        for (int line = 1; code[line - 1]; line++) {
            suspect next = weigh_line(self, file, line);
            if (next.score > 0)
                g_array_append_val(suspects, next);
        }
    }
    g_array_sort(suspects, likeliest_first);
    json_t *list = json_array();
    for (guint i = 0; i < MIN(suspects->len, MOST_SUSPECTS); i++) {
        const suspect *listed = &g_array_index(suspects, suspect, i);
        g_autofree char *change_made = listed->best ? describe_mutant(&listed->best->change) : NULL;
        g_autofree char *reason = reason_for(listed, change_made);
        g_auto(GStrv) code = g_strsplit(listed->file->code, "\n", listed->line + 1);
        g_string_append_printf(lines, "%s:%d  %s\n    %s\n", listed->file->path, listed->line,
                               g_strstrip(code[listed->line - 1]), reason);
        json_array_append_new(list,
                              json_pack("{so si so so?}", "file", json_text(listed->file->path),
                                        "line", listed->line, "reason", json_text(reason), "change",
                                        change_made ? json_text(change_made) : NULL));
    }
    return list;
}
