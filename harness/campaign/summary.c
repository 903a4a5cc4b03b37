/* A campaign's last words, and its own keys of summary.json. */
#include "campaign/state.h"

#include "report/report.h"

#include <math.h>

/* Findings of earlier runs into this folder that did not come up again. */
static json_t *list_earlier_findings(const workspace *space) {
    json_t *earlier = json_array();
    g_autofree char *folder = workspace_path(space, "findings");
    g_autoptr(GPtrArray) paths = list_folder(folder, NULL);
    for (guint i = 0; paths && i < paths->len; i++) {
        const char *file = base_name(paths->pdata[i]);
        bool listed = !has_extension(file, ".in");
        for (guint j = 0; j < space->findings->len; j++) {
            g_autofree char *name = finding_name(space->findings->pdata[j]);
            listed |= g_str_has_prefix(file, name);
        }
        g_autofree char *path = g_build_filename("findings", file, NULL);
        if (!listed)
            json_array_append_new(earlier, json_text(path));
    }
    return earlier;
}

static json_int_t count_in(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

/* They have a file of their own, since a killed run leaves no summary. A folder of format 1 has
 * only its last summary to start from. */
static json_t *add_to_totals(const workspace *space, uint64_t boards, GString *lines) {
    g_autofree char *path = workspace_path(space, "totals.json");
    json_t *stored = json_load_file(path, 0, NULL);
    const json_t *before = stored ? stored : space->earlier;
    json_int_t runs = stored ? count_in(stored, "runs") : count_in(before, "executions") > 0;
    json_int_t executions = count_in(before, "executions");
    json_int_t all_boards = MAX(count_in(before, "boards"), executions) + (json_int_t)boards;
    double seconds = json_number_value(json_object_get(before, "seconds")) + space->seconds;
    json_t *totals =
        json_pack("{sI sf sI sI}", "runs", runs + 1, "seconds", round(seconds * 100) / 100,
                  "executions", executions + (json_int_t)space->executions, "boards", all_boards);
    json_decref(stored);
    write_json(path, totals, NULL);
    g_autofree char *count = grouped((guint64)all_boards);
    if (runs > 0)
        g_string_append_printf(lines, "%-10s %s boards in %.0f s, over %lld runs\n", "In all",
                               count, seconds, (long long)runs + 1);
    return totals;
}

static uint64_t count_work(campaign *self, GString *lines) {
    uint64_t boards = self->screened;
    json_t *engines = json_object();
    for (engine_kind kind = 0; kind < ENGINE_KINDS; kind++) {
        uint64_t executions = 0;
        for (const job *next = self->jobs; next < self->jobs + self->job_count; next++) {
            executions += next->kind == kind ? next->tally->executions : 0;
            boards += next->kind == kind ? next->tally->boards - next->tally->repeats : 0;
        }
        if (!self->plan->engines[kind])
            continue;
        self->space->executions += executions;
        json_object_set_new(engines, engine_names[kind],
                            json_pack("{sI}", "executions", (json_int_t)executions));
        g_autofree char *count = grouped(executions);
        if (self->job_count > 0)
            g_string_append_printf(lines, "%-10s %s executions\n", engine_titles[kind], count);
    }
    json_object_set_new(self->space->extra, "engines", engines);
    g_autofree char *count = grouped(boards);
    g_autofree char *best = headline_records(&self->space->best);
    g_autofree char *kept = grouped(g_hash_table_size(self->kept));
    if (self->job_count > 0)
        g_string_append_printf(lines, "%-10s %s checked\n%-10s %s\n%-10s %s boards\n", "Boards",
                               count, "Records", best, "Corpus", kept);
    return MAX(boards, self->space->executions);
}

static void print_outcome(const campaign *self, exit_status status, size_t earlier) {
    const char *out = self->plan->out;
    guint count = self->space->findings->len;
    g_autoptr(GString) line = g_string_new("No findings.");
    if (status == EXIT_FINDING)
        g_string_printf(line, "%u finding%s, saved in %s/findings.", count, plural(count), out);
    else if (status == EXIT_INTERRUPTED)
        g_string_assign(line, "Interrupted, with no findings so far.");
    else if (status == EXIT_UNTESTED)
        g_string_assign(line, "Not tested.");
    if (earlier > 0)
        g_string_append_printf(
            line, " %zu earlier finding%s, kept in %s/findings, did not come up again.", earlier,
            plural(earlier), out);
    say("\n%s%s Summary: %s/summary.md", self->space->remarks->str, line->str, out);
}

exit_status campaign_summarize(campaign *self, exit_status status, GError **error) {
    workspace *space = self->space;
    g_auto(GStrv) sources = core_sources(self->tested);
    g_autofree char *names = g_strjoinv(", ", sources);
    g_autoptr(GString) lines = g_string_new(NULL);
    g_string_printf(lines, "%-10s %s\n", "Core", names);
    json_t *files = json_array();
    for (char **source = sources; *source; source++)
        json_array_append_new(files, json_text(*source));
    uint64_t boards = count_work(self, lines);
    json_t *totals = add_to_totals(space, boards, lines);
    g_string_prepend(space->remarks, lines->str);

    json_t *earlier = list_earlier_findings(space);
    size_t earlier_count = json_array_size(earlier);
    json_object_update_new(
        space->extra, json_pack("{ss si si so sI so so}", "sanitizer",
                                usual_build(self->tested) == BUILD_MEMORY ? "memory" : "address",
                                "replayed", (int)self->replayed, "corpus",
                                (int)g_hash_table_size(self->kept), "earlier_findings", earlier,
                                "boards", (json_int_t)boards, "core", files, "totals", totals));
    json_object_update_missing_new(space->extra, json_pack("{sn}", "coverage"));
    const char *problem = status == EXIT_UNTESTED ? self->problem->message : NULL;
    if (!workspace_summarize(space, status, problem, problem ? NULL : error) && !problem)
        return status == EXIT_FINDING ? status : EXIT_UNTESTED;
    print_outcome(self, status, earlier_count);
    return status;
}
