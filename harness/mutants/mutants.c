#include "mutants/mutants.h"

#include "mutants/sources.h"
#include "mutants/trial.h"
#include "os/parts.h"
#include "report/summary.h"

#include <stdatomic.h>
#include <string.h>

typedef struct {
    trial trial;
    GPtrArray *texts; /* owns the paths and the code that the mutants point to */
    GArray *mutants;
    atomic_uint done;
} mutation_run;

static void mutant_clear(gpointer data) {
    g_free(((mutant *)data)->killer);
    g_free(((mutant *)data)->problem);
}

static bool is_in_ranges(const GArray *ranges, int line) {
    for (guint i = 0; i < ranges->len; i++) {
        line_range range = g_array_index(ranges, line_range, i);
        if (line >= range.first && line <= range.last)
            return true;
    }
    return false;
}

static bool add_mutants_of(mutation_run *self, const char *file, GError **error) {
    const char *since = self->trial.plan->since;
    g_autoptr(GArray) changed = since ? lines_changed_since(file, since, error) : NULL;
    char *code = NULL;
    if ((since && !changed) || !g_file_get_contents(file, &code, NULL, error))
        return false;
    char *path = g_strdup(file);
    g_ptr_array_add(self->texts, path);
    g_ptr_array_add(self->texts, code);
    g_autoptr(GArray) changes = list_changes(code);
    for (guint i = 0; i < changes->len; i++) {
        mutant next = {path, code, g_array_index(changes, change, i)};
        if (!changed || is_in_ranges(changed, next.edit.line))
            g_array_append_val(self->mutants, next);
    }
    return true;
}

/* A header from outside the repository has not changed since any of its revisions. */
static bool list_mutants(mutation_run *self, const core *original, GError **error) {
    g_auto(GStrv) files = list_own_files(original, error);
    guint sources = g_strv_length(self->trial.plan->core->sources);
    for (guint i = 0; files && files[i]; i++) {
        bool may_be_outside = self->trial.plan->since && i >= sources;
        if (!add_mutants_of(self, files[i], may_be_outside ? NULL : error) && !may_be_outside)
            return false;
    }
    return files != NULL;
}

static void try_one(gpointer next, gpointer context) {
    mutation_run *self = context;
    try_mutant(&self->trial, next);
    self->done++;
}

static void try_all(mutation_run *self) {
    GThreadPool *pool = g_thread_pool_new(try_one, self, self->trial.plan->jobs, false, NULL);
    for (guint i = 0; i < self->mutants->len; i++)
        g_thread_pool_push(pool, &g_array_index(self->mutants, mutant, i), NULL);
    while (self->done < self->mutants->len) {
        if (progress_is_due())
            show_progress("%u of %u changes tried", self->done, self->mutants->len);
        g_usleep(G_USEC_PER_SEC / 10);
    }
    g_thread_pool_free(pool, false, true);
}

static char *describe_change(const mutant *shown) {
    const change *edit = &shown->edit;
    g_autofree char *old = g_strndup(shown->code + edit->start, edit->length);
    g_autofree char *flat = replace_all("\\s+", old, " ");
    if (!*edit->replacement)
        return g_strdup_printf("`%s` is dropped", flat);
    return g_strdup_printf("`%s` becomes `%s`", flat, edit->replacement);
}

/* Lists the mutants with one fate in the remarks. Returns them for the summary. */
static json_t *list_fate(const mutation_run *self, fate wanted, const char *heading,
                         GString *lines) {
    json_t *list = json_array();
    for (guint i = 0; i < self->mutants->len; i++) {
        const mutant *next = &g_array_index(self->mutants, mutant, i);
        if (next->fate != wanted)
            continue;
        if (json_array_size(list) == 0)
            g_string_append_printf(lines, "\n%s\n", heading);
        const change *edit = &next->edit;
        const char *line = next->code + edit->start - (edit->column - 1);
        g_autofree char *context = g_strndup(line, strcspn(line, "\n"));
        g_autofree char *what = describe_change(next);
        g_string_append_printf(lines, "%s:%d: %s, at column %d\n    %s\n", next->path, edit->line,
                               what, edit->column,
                               next->killer ? next->killer : g_strstrip(context));
        json_array_append_new(list, json_pack("{so si si so so?}", "file", json_text(next->path),
                                              "line", edit->line, "column", edit->column, "change",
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
        const mutant *next = &g_array_index(self->mutants, mutant, i);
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
    g_autoptr(core) original = core_open(self->trial.plan->core, error);
    if (!original || !boards_load_all(self->trial.corpus, self->trial.plan->corpora, error))
        return EXIT_UNTESTED;
    if (self->trial.corpus->len == 0) {
        refuse(error, "no boards in %s", self->trial.plan->corpora[0]);
        return EXIT_UNTESTED;
    }
    boards_sort(self->trial.corpus);
    fate unchanged = try_original(&self->trial, original, error);
    if (unchanged == KILLED)
        g_string_append(space->remarks, "The core fails the corpus as it is, so its mutants prove "
                                        "nothing. Run 'sharkfuzz repro'.");
    if (unchanged != SURVIVED || !list_mutants(self, original, error))
        return status_of(unchanged == KILLED, false);
    try_all(self);
    report(self, space, error);
    return status_of(false, !*error);
}

exit_status mutants_run(const mutants_plan *plan, GError **error) {
    double start = now();
    g_autoptr(workspace) space = workspace_open(plan->out, "mutants", error);
    if (!space)
        return EXIT_UNTESTED;
    g_autoptr(GPtrArray) corpus = boards_new();
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) mutants = g_array_new(false, false, sizeof(mutant));
    g_array_set_clear_func(mutants, mutant_clear);
    mutation_run self = {{plan, corpus}, texts, mutants};
    catch_interrupts();
    exit_status status = run(&self, space, error);
    space->seconds = now() - start;
    json_object_set_new(space->extra, "core", json_texts(plan->core->sources));
    if (space->remarks->len > 0)
        say("%s", space->remarks->str);
    return summarize(space, status, NULL, error);
}
