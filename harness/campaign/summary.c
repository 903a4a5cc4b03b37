/* Makes a campaign's last words, and its own keys of summary.json. */
#include "campaign/state.h"

#define add_row(rows, heading, ...) append(rows, "%-10s %s\n", heading, formatted(__VA_ARGS__))

static json_int_t count_in(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

/* The totals have a file of their own, since a killed run leaves no summary. A folder of format 1
 * has only its last summary to start from. */
static void add_to_totals(workspace *space, bool ran, GString *rows) {
    const json_t *stored = json_read(workspace_path(space, "totals.json"));
    const json_t *before = stored ? stored : space->earlier;
    json_int_t executions = count_in(before, "executions");
    json_int_t runs = (stored ? count_in(stored, "runs") : executions > 0) + ran;
    json_int_t boards = MAX(count_in(before, "boards"), executions) + (json_int_t)space->executions;
    double seconds =
        json_number_value(json_object_get(before, "seconds")) + (ran ? now() - space->started : 0);
    json_t *totals =
        json_pack("{sI so sI sI}", "runs", runs, "seconds", json_rounded(seconds, 2), "executions",
                  executions + (json_int_t)space->executions, "boards", boards);
    if (ran)
        write_own_file(space->files, "totals.json", json_to_text(totals), NULL);
    if (ran && runs > 1)
        add_row(rows, "In all", "%s boards in %.0f s, over %s runs", grouped((guint64)boards),
                seconds, grouped((guint64)runs));
    add_keys(space, "{so}", "totals", totals);
}

static void count_boards(campaign *self, GString *rows) {
    workspace *space = self->space;
    json_t *engines = json_object();
    for (engine_kind kind = 0; kind < ENGINES; kind++) {
        space->executions += self->inputs_of[kind];
        if (uses_engine(self, kind))
            json_object_set_new(engines, engine_names[kind],
                                json_pack("{sI}", "executions", (json_int_t)self->inputs_of[kind]));
        if (self->inputs_of[kind] > 0)
            add_row(rows, engine_titles[kind], "%s boards", grouped(self->inputs_of[kind]));
    }
    const char *const build_names[] = {builds[usual_build(self->tested)].name, "gcc", "clang",
                                       "instrumented"};
    json_t *by_build = json_object();
    for (solver_id id = 0; id < FAST_SOLVER; id++)
        json_object_set_new(by_build, build_names[id],
                            json_integer((json_int_t)SUM_OVER_JOBS(self, inputs_for[id])));
    uint64_t by_reference = SUM_OVER_JOBS(self, reference_inputs);
    uint64_t sanitized = SUM_OVER_JOBS(self, sanitized_inputs);
    add_keys(space, "{so sI so sI sI}", "engines", engines, "boards", (json_int_t)space->executions,
             "boards_by_build", by_build, "reference_boards", (json_int_t)by_reference,
             "sanitized_boards", (json_int_t)sanitized);
    if (self->jobs->len == 0)
        return;
    add_row(rows, "Of those",
            "%s were checked against the reference, and the rest against the fast solver",
            grouped(by_reference));
    add_row(rows, "", "%s ran under the sanitizers, and %s of them on every build",
            grouped(sanitized), grouped(SUM_OVER_JOBS(self, full_checks)));
    add_row(rows, "Games", "%s", records_in_words(space->best));
    add_row(rows, "Corpus", "%s boards", grouped(g_hash_table_size(self->kept)));
}

static char *last_words(const workspace *space, exit_status status) {
    guint count = space->findings->len;
    const char *verdict = status == EXIT_CLEAN ? "No findings." : "Not tested.";
    if (status == EXIT_FINDING)
        verdict =
            formatted("%u finding%s, saved in %s/findings.", count, plural(count), space->out);
    else if (status == EXIT_INTERRUPTED)
        verdict = "Interrupted, with no findings so far.";
    GString *lead = new_string(NULL);
    FOR_EACH (const char, advice, space->advice)
        append(lead, "%s\n\n", advice);
    return formatted("\n%s%s%s Summary: %s/summary.md", lead->str, space->remarks->str, verdict,
                     space->out);
}

exit_status campaign_summarize(campaign *self, exit_status status) {
    workspace *space = self->space;
    GString *rows = new_string(NULL);
    GStrv sources =
        self->tested->is_default ? concatenate(NULL, WORDS(DEFAULT_CORE)) : self->tested->sources;
    add_row(rows, "Core", "%s", joined(sources, ", "));
    count_boards(self, rows);
    add_to_totals(space, status == EXIT_FINDING || self->jobs->len > 0, rows);
    g_string_prepend(space->remarks, rows->str);

    int sites = self->jobs->len > 0 ? (int)first_job(self)->readings.site_count : 0;
    if (sites > MOST_SITES)
        note_limitation(formatted("the search follows only the first %d of the core's %d numbers",
                                  MOST_SITES, sites));
    if (!core_has_build(self->tested, BUILD_INSTRUMENTED))
        note_limitation("without clang, the search cannot follow the core's own numbers");
    report_earlier_findings(self);
    add_keys(space, "{si ss si si so}", "sites", sites, "sanitizer",
             builds[usual_build(self->tested)].name, "replayed", (int)self->replayed, "corpus",
             (int)g_hash_table_size(self->kept), "core", json_words(sources));
    json_object_update_missing_new(
        space->own_keys,
        json_pack("{sn sn sn s[]}", "coverage", "shared_state", "last_find_seconds", "limits"));
    return summarize(space, status, last_words(space, status), &self->problem);
}
