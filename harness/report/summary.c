#include "report/workspace.h"

#include "reference.h"
#include "report/report.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

char *headline_records(const records *best) {
    GString *line = g_string_new(NULL);
    for (int i = 0; i < HEADLINE_MEASURES; i++)
        g_string_append_printf(line, "%s%s %d", i ? ", " : "", measure_infos[i].name,
                               best->values[i]);
    return g_string_free(line, false);
}

json_t *json_text(const char *bytes) {
    g_autofree char *valid = g_utf8_make_valid(bytes, -1);
    return json_string(valid);
}

bool write_json(const char *path, const json_t *value, GError **error) {
    char *text = json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    g_autofree char *line = text ? g_strconcat(text, "\n", NULL) : NULL;
    free(text);
    return line ? write_file(path, line, error) : refuse(error, "cannot make %s", path);
}

static const char *result_of(exit_status status) {
    return status == EXIT_CLEAN         ? "clean"
           : status == EXIT_FINDING     ? "finding"
           : status == EXIT_INTERRUPTED ? "interrupted"
                                        : "error";
}

static json_t *finding_json(const finding *found) {
    const shark_board *board = finding_board(found);
    g_autofree char *name = finding_name(found);
    g_autofree char *headline = headline_of(found);
    g_autofree char *text = text_of(SINGLE(*board));
    g_autofree char *file = g_strdup_printf("findings/%s.in", name);
    g_autofree char *whole = with_extension(file, ".seq");
    g_autofree char *command = command_of(found, found->path);
    const char *place = found->seen.signature.place;
    return json_pack("{ss ss so ss? sb si ss si ss so ss? ss? ss? so? sf}", "name", name, "kind",
                     kind_of(found), "headline", json_text(headline), "found_by", found->found_by,
                     "reproduced", found->certainty == CONFIRMED, "side", board->side, "board",
                     text, "expected", reference_solve(board, NULL), "file", file, "command",
                     json_text(command), "mistake", mistake_infos[found->mistake.which].name,
                     "sequence", is_single(finding_calls(found)) ? NULL : whole, "build",
                     found->build, "place", *place ? json_text(place) : NULL, "found_after_seconds",
                     round(found->found_after * 100) / 100);
}

static json_t *summary_json(const workspace *self, exit_status status, const char *problem) {
    json_t *best = json_object();
    for (int i = 0; i < MEASURE_COUNT; i++)
        json_object_set_new(best, measure_infos[i].name, json_integer(self->best.values[i]));
    json_t *findings = json_array();
    for (guint i = 0; i < self->findings->len; i++)
        json_array_append_new(findings, finding_json(self->findings->pdata[i]));
    json_t *root =
        json_pack("{ss ss ss sI sf sI so so}", "version", SHARKFUZZ_VERSION, "command",
                  self->command, "result", result_of(status), "seed", (json_int_t)self->seed,
                  "seconds", round(self->seconds * 100) / 100, "executions",
                  (json_int_t)self->executions, "findings", findings, "records", best);
    if (problem)
        json_object_set_new(root, "error", json_text(problem));
    json_object_update(root, self->extra);
    return root;
}

/* An indented block has no closing mark, so nothing in it can break out. */
static void append_block(GString *out, const char *lines) {
    g_autofree char *safe = printable(lines, -1);
    g_autofree char *block = replace_all("\\n", g_strchomp(safe), "\n    ");
    if (*block)
        g_string_append_printf(out, "\n    %s\n", block);
}

static char *summary_markdown(const workspace *self, exit_status status, const char *problem) {
    g_autofree char *executions = grouped(self->executions);
    GString *out = g_string_new(NULL);
    g_string_printf(
        out, "## sharkfuzz %s: %s\n\n%s executions in %.0f s, from seed %" G_GUINT64_FORMAT ".\n",
        self->command, result_of(status), executions, self->seconds, self->seed);
    append_block(out, self->remarks->str);
    g_string_append(out, "\n| Record | Reached |\n|---|--:|\n");
    for (int i = 0; i < HEADLINE_MEASURES; i++)
        g_string_append_printf(out, "| %s | %d |\n", measure_infos[i].meaning,
                               self->best.values[i]);
    append_block(out, problem ? problem : "");
    for (guint i = 0; i < self->findings->len; i++) {
        g_autofree char *name = finding_name(self->findings->pdata[i]);
        g_autofree char *report = report_of(self->findings->pdata[i]);
        g_string_append_printf(out, "\n### %s\n", name);
        append_block(out, report);
    }
    return g_string_free(out, false);
}

static void add_to_job_page(const char *markdown) {
    const char *path = g_getenv("GITHUB_STEP_SUMMARY");
    if (!path || !*path)
        return;
    FILE *page = fopen(path, "ae");
    if (page)
        fputs(markdown, page);
    if (!page || fclose(page) != 0)
        note("cannot add to the job's summary, %s: %s", path, g_strerror(errno));
}

bool workspace_summarize(const workspace *self, exit_status status, const char *problem,
                         GError **error) {
    g_autofree char *markdown = summary_markdown(self, status, problem);
    g_autofree char *markdown_path = workspace_path(self, "summary.md");
    g_autofree char *json_path = workspace_path(self, "summary.json");
    json_t *root = summary_json(self, status, problem);
    bool written = write_file(markdown_path, markdown, error) && write_json(json_path, root, error);
    json_decref(root);
    add_to_job_page(markdown);
    return written;
}
