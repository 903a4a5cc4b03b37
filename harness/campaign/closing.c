/* A campaign's last words, and its own keys of summary.json. */
#include "campaign/state.h"

#include "cores/stock.h"
#include "report/report.h"
#include "report/summary.h"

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
static json_t *add_to_totals(const workspace *space, bool ran, uint64_t boards, GString *lines) {
    g_autofree char *path = workspace_path(space, "totals.json");
    json_t *stored = json_load_file(path, 0, NULL);
    const json_t *before = stored ? stored : space->earlier;
    json_int_t runs = stored ? count_in(stored, "runs") : count_in(before, "executions") > 0;
    json_int_t executions = count_in(before, "executions");
    json_int_t all_boards = MAX(count_in(before, "boards"), executions) + (json_int_t)boards;
    double seconds = json_number_value(json_object_get(before, "seconds"));
    if (ran) {
        runs++;
        seconds += space->seconds;
    }
    json_t *totals =
        json_pack("{sI sf sI sI}", "runs", runs, "seconds", round(seconds * 100) / 100,
                  "executions", executions + (json_int_t)space->executions, "boards", all_boards);
    json_decref(stored);
    g_autofree char *text = json_to_text(totals);
    if (ran)
        write_own_file(space->files, "totals.json", text, NULL);
    g_autofree char *count = grouped((guint64)all_boards);
    if (ran && runs > 1)
        g_string_append_printf(lines, "%-10s %s boards in %.0f s, over %lld runs\n", "In all",
                               count, seconds, (long long)runs);
    return totals;
}

static void count_executions(campaign *self, GString *lines) {
    json_t *engines = json_object();
    for (engine_kind kind = 0; kind < ENGINE_KINDS; kind++) {
        if (!self->plan->engines[kind])
            continue;
        uint64_t executions = self->inputs_of[kind];
        self->space->executions += executions;
        json_object_set_new(engines, engine_names[kind],
                            json_pack("{sI}", "executions", (json_int_t)executions));
        g_autofree char *count = grouped(executions);
        if (executions > 0)
            g_string_append_printf(lines, "%-10s %s boards\n", engine_titles[kind], count);
    }
    json_object_set_new(self->space->extra, "engines", engines);
}

static void count_boards(campaign *self, GString *lines) {
    json_int_t full = (json_int_t)SUM_OVER_JOBS(self, inputs_for[SANITIZED_CORE]);
    json_int_t met = (json_int_t)SUM_OVER_JOBS(self, reference_inputs);
    json_t *by_build =
        json_pack("{sI sI sI sI}", builds[usual_build(self->tested)].name, full, "instrumented",
                  (json_int_t)SUM_OVER_JOBS(self, inputs_for[CORE_WITH_SITES]), "gcc",
                  (json_int_t)SUM_OVER_JOBS(self, inputs_for[GCC_CORE]), "clang",
                  (json_int_t)SUM_OVER_JOBS(self, inputs_for[CLANG_CORE]));
    json_int_t sanitized = (json_int_t)SUM_OVER_JOBS(self, sanitized_inputs);
    json_object_update_new(self->space->extra,
                           json_pack("{so sI sI}", "boards_by_build", by_build, "reference_boards",
                                     met, "sanitized_boards", sanitized));
    g_autofree char *on_all = grouped((guint64)full);
    g_autofree char *under_sanitizers = grouped((guint64)sanitized);
    g_autofree char *count = grouped((guint64)met);
    if (self->job_count > 0)
        g_string_append_printf(
            lines,
            "%-10s %s met the reference; the others met a faster solver that it checks\n"
            "%-10s %s ran under the sanitizers, and %s of them on every build\n",
            "Of those", count, "", under_sanitizers, on_all);
}

static void count_sites(campaign *self) {
    size_t sites = self->job_count > 0 ? self->jobs->memory->readings.site_count : 0;
    json_object_set_new(self->space->extra, "sites", json_integer((json_int_t)sites));
    if (sites > MOST_SITES)
        note_limitation("the search follows only the first %d of the core's %zu numbers",
                        MOST_SITES, sites);
    if (!core_has_build(self->tested, BUILD_INSTRUMENTED))
        note_limitation("without clang, the search cannot follow the core's own numbers");
}

static char *last_words(const campaign *self, exit_status status, size_t earlier) {
    const char *out = self->space->out;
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
    return g_strdup_printf("\n%s%s Summary: %s/summary.md", self->space->remarks->str, line->str,
                           out);
}

exit_status campaign_summarize(campaign *self, exit_status status) {
    workspace *space = self->space;
    char **tested = core_choice_of(self->tested)->sources;
    char **sources = is_stock(tested) ? (char *[]){STOCK_NAME, NULL} : tested;
    g_autofree char *names = g_strjoinv(", ", sources);
    g_autoptr(GString) lines = g_string_new(NULL);
    g_string_printf(lines, "%-10s %s\n", "Core", names);
    count_executions(self, lines);
    count_boards(self, lines);
    count_sites(self);
    uint64_t boards = space->executions;
    g_autofree char *best = records_in_words(space->best);
    g_autofree char *kept = grouped(g_hash_table_size(self->kept));
    if (self->job_count > 0)
        g_string_append_printf(lines, "%-10s %s\n%-10s %s boards\n", "Games", best, "Corpus", kept);
    bool ran = status == EXIT_FINDING || self->job_count > 0;
    json_t *totals = add_to_totals(space, ran, boards, lines);
    g_string_prepend(space->remarks, lines->str);

    json_t *earlier = list_earlier_findings(space);
    g_autofree char *words = last_words(self, status, json_array_size(earlier));
    json_object_update_new(
        space->extra,
        json_pack("{ss si si so sI so so}", "sanitizer", builds[usual_build(self->tested)].name,
                  "replayed", (int)self->replayed, "corpus", (int)g_hash_table_size(self->kept),
                  "earlier_findings", earlier, "boards", (json_int_t)boards, "core",
                  json_texts(sources), "totals", totals));
    json_object_update_missing_new(
        space->extra,
        json_pack("{sn sn sn s[]}", "coverage", "shared_state", "last_find_seconds", "limits"));
    return summarize(space, status, words, &self->problem);
}
