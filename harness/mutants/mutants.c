#include "mutants/mutants.h"

#include "mutants/since.h"
#include "mutants/trial.h"
#include "os/parts.h"
#include "report/summary.h"

#include <string.h>

typedef struct {
    trial trial;
    GArray *mutants;
} mutation_run;

static void mutant_clear(gpointer data) {
    g_free(((tried_mutant *)data)->killer);
    g_free(((tried_mutant *)data)->problem);
}

/* A header from outside the repository has not changed since any of its revisions. */
static bool keep_changed_lines(const mutants_plan *plan, const GPtrArray *files, GError **error) {
    for (guint i = 0; plan->since && i < files->len; i++) {
        const source_file *file = files->pdata[i];
        if (keep_lines_changed_since(file->path, plan->since, file->live_lines, i ? NULL : error))
            continue;
        if (i == 0)
            return false;
        g_hash_table_remove_all(file->live_lines);
    }
    return true;
}

static void choose_mutants(mutation_run *self) {
    g_autoptr(GArray) all = list_mutants(self->trial.files, sizeof(tried_mutant));
    for (guint i = 0; i < all->len; i++)
        if (g_array_index(all, tried_mutant, i).change.edit.kind <= DROP)
            g_array_append_val(self->mutants, g_array_index(all, tried_mutant, i));
}

/* Lists the mutants with one fate in the remarks. Returns them for the summary. */
static json_t *list_fate(const mutation_run *self, fate wanted, const char *heading,
                         GString *lines) {
    json_t *list = json_array();
    for (guint i = 0; i < self->mutants->len; i++) {
        const tried_mutant *next = &g_array_index(self->mutants, tried_mutant, i);
        if (next->fate != wanted)
            continue;
        if (json_array_size(list) == 0)
            g_string_append_printf(lines, "\n%s\n", heading);
        const change *edit = &next->change.edit;
        const char *path = next->change.file->path;
        const char *line = next->change.file->code + edit->start - (edit->column - 1);
        g_autofree char *context = g_strndup(line, strcspn(line, "\n"));
        g_autofree char *what = describe_mutant(&next->change);
        g_string_append_printf(lines, "%s:%d: %s, at column %d\n    %s\n", path, edit->line, what,
                               edit->column, next->killer ? next->killer : g_strstrip(context));
        json_array_append_new(list, json_pack("{so si si so so?}", "file", json_text(path), "line",
                                              edit->line, "column", edit->column, "change",
                                              json_text(what), "board",
                                              next->killer ? json_text(next->killer) : NULL));
    }
    return list;
}

static void describe_counts(const mutation_run *self, const guint counts[FATES], GString *lines) {
    guint tested = counts[KILLED] + counts[KILLED_BY_CAMPAIGN] + counts[SURVIVED];
    const char *since = self->trial.plan->since;
    if (counts[UNTRIED] > 0)
        g_string_append_printf(
            lines, "\n%s, with %u of %u changes not tried, so this is no full result.",
            interrupted() ? "Interrupted" : "Incomplete", counts[UNTRIED], self->mutants->len);
    else if (tested == 0 && since)
        g_string_append_printf(lines, "\nThe lines changed since %s give no mutant that compiles.",
                               since);
    else
        g_string_append_printf(
            lines,
            "\nOf %u mutants that compile, the corpus kills %u, campaigns kill %u, "
            "and %u survive.",
            tested, counts[KILLED], counts[KILLED_BY_CAMPAIGN], counts[SURVIVED]);
}

static void report(const mutation_run *self, workspace *space, GError **error) {
    guint counts[FATES] = {0};
    const char *problem = NULL;
    for (guint i = 0; i < self->mutants->len; i++) {
        const tried_mutant *next = &g_array_index(self->mutants, tried_mutant, i);
        counts[next->fate]++;
        problem = problem ? problem : next->problem;
    }
    GString *lines = space->remarks;
    json_t *late = list_fate(self, KILLED_BY_CAMPAIGN,
                             "Only a campaign caught these, with these boards:", lines);
    g_autoptr(GString) offer = own_command();
    g_string_append(offer, " corpus add");
    append_path(offer, space->out);
    if (counts[KILLED_BY_CAMPAIGN] > 0)
        g_string_append_printf(lines, "Keep the boards with:\n  %s\n", offer->str);
    json_t *survivors = list_fate(
        self, SURVIVED, "Not caught. Each is harmless, or else a gap in the testing:", lines);
    describe_counts(self, counts, lines);

    space->executions = counts[KILLED] + counts[KILLED_BY_CAMPAIGN] + counts[SURVIVED];
    json_object_update_new(space->extra,
                           json_pack("{si si si si so so}", "mutants", (int)space->executions,
                                     "killed", (int)counts[KILLED], "invalid", (int)counts[INVALID],
                                     "untried", (int)counts[UNTRIED], "killed_by_campaigns", late,
                                     "survivors", survivors));
    if (problem)
        refuse(error, "%u mutant%s could not be tested. The first cause:\n%s", counts[UNTRIED],
               plural(counts[UNTRIED]), problem);
    else if (space->executions == 0 && counts[UNTRIED] == 0 && !self->trial.plan->since)
        refuse(error, "the core gives no mutant that compiles");
}

static exit_status run(mutation_run *self, workspace *space, GError **error) {
    self->trial.files = list_own_files(self->trial.plan->tested, error);
    if (!self->trial.files || !keep_changed_lines(self->trial.plan, self->trial.files, error) ||
        !boards_load_all(self->trial.corpus, self->trial.plan->corpora, error))
        return EXIT_UNTESTED;
    if (self->trial.corpus->len == 0) {
        refuse(error, "no boards in %s", self->trial.plan->corpora[0]);
        return EXIT_UNTESTED;
    }
    boards_sort(self->trial.corpus);
    fate unchanged = try_original(&self->trial, error);
    if (unchanged == KILLED)
        g_string_append(space->remarks, "The core fails the corpus as it is, so its mutants prove "
                                        "nothing. Run 'sharkfuzz repro'.");
    if (unchanged != SURVIVED)
        return status_of(unchanged == KILLED, false);
    choose_mutants(self);
    try_in_parallel(self->mutants, self->trial.plan->jobs, try_mutant, &self->trial);
    report(self, space, error);
    return status_of(false, !*error);
}

exit_status mutants_run(const mutants_plan *plan, GError **error) {
    double start = now();
    g_autoptr(workspace) space = workspace_open(plan->out, "mutants", error);
    if (!space)
        return EXIT_UNTESTED;
    g_autoptr(GPtrArray) corpus = boards_new();
    g_autoptr(GArray) mutants = g_array_new(false, false, sizeof(tried_mutant));
    g_array_set_clear_func(mutants, mutant_clear);
    mutation_run self = {{plan, corpus}, mutants};
    catch_interrupts();
    exit_status status = run(&self, space, error);
    g_clear_pointer(&self.trial.files, g_ptr_array_unref);
    space->seconds = now() - start;
    json_object_set_new(space->extra, "core", json_texts(core_choice_of(plan->tested)->sources));
    if (space->remarks->len > 0)
        say("%s", space->remarks->str);
    return summarize(space, status, NULL, error);
}
