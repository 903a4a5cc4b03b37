#include "report/summary.h"

#include "reference.h"
#include "report/report.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <unistd.h>

char *records_in_words(const records *best) {
    g_autofree char *total = grouped((guint64)record_of_game(best, MEASURE_TOTAL));
    return g_strdup_printf("up to %d steps to one meal, %d meals in a game, and a total time of %s",
                           record_of_game(best, MEASURE_LEG), record_of_game(best, MEASURE_MEALS),
                           total);
}

static const char *result_of(exit_status status) {
    switch (status) {
    case EXIT_CLEAN:
        return "clean";
    case EXIT_FINDING:
        return "finding";
    case EXIT_INTERRUPTED:
        return "interrupted";
    default:
        return "error";
    }
}

static json_t *finding_json(const finding *found) {
    const shark_board *board = finding_board(found);
    g_autofree char *name = finding_name(found);
    g_autofree char *headline = headline_of(found);
    g_autofree char *text = text_of(SINGLE(*board));
    g_autofree char *file = g_strdup_printf("findings/%s.in", name);
    g_autofree char *whole = with_extension(file, ".seq");
    g_autofree char *again = command_of(found, found->path);
    const char *place = found->failure.signature.place;
    const struct {
        const char *key;
        json_t *value; /* NULL is null */
    } fields[] = {
        {"name", json_string(name)},
        {"kind", json_string(kind_of(found))},
        {"headline", json_text(headline)},
        {"found_by", json_string(found->found_by)},
        {"reproduced", json_boolean(found->certainty == CONFIRMED)},
        {"side", json_integer(board->side)},
        {"board", json_string(text)},
        {"expected", json_integer(reference_solve(board, NULL))},
        {"file", json_string(file)},
        {"command", json_text(again)},
        {"mistake", json_string(mistake_infos[found->mistake.which].name)},
        {"rule", json_string(rule_names[found->rule.broken])},
        {"sequence", is_single(found->calls) ? NULL : json_string(whole)},
        {"build", json_string(found->build_title)},
        {"place", *place ? json_text(place) : NULL},
        {"found_after_seconds", json_real(round(found->found_after * 100) / 100)},
    };
    json_t *object = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        json_object_set_new(object, fields[i].key, fields[i].value ? fields[i].value : json_null());
    return object;
}

static json_t *summary_json(const workspace *self, exit_status status, const char *problem) {
    json_t *best = json_object();
    for (int i = 0; i < MEASURE_COUNT; i++)
        json_object_set_new(best, measure_infos[i].name,
                            json_integer(record_of_game(self->best, i)));
    json_t *findings = json_array();
    for (guint i = 0; i < self->findings->len; i++)
        json_array_append_new(findings, finding_json(self->findings->pdata[i]));
    json_t *root =
        json_pack("{ss ss ss sI sf sI so so}", "version", SHARKFUZZ_VERSION, "command",
                  self->command, "result", result_of(status), "seed", (json_int_t)self->seed,
                  "seconds", round(self->seconds * 100) / 100, "executions",
                  (json_int_t)self->executions, "findings", findings, "records", best);
    g_auto(GStrv) weaknesses = limitations();
    json_object_set_new(root, "limitations", json_texts(weaknesses));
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
    g_auto(GStrv) weaknesses = limitations();
    if (*weaknesses)
        g_string_append(out, "\nThis run was weaker than usual:\n");
    for (char **reason = weaknesses; *reason; reason++)
        append_block(out, *reason);
    if (self->best->offers > 0)
        g_string_append(out, "\n| Record | Reached |\n|---|--:|\n");
    for (int i = 0; i < HEADLINE_MEASURES && self->best->offers > 0; i++)
        g_string_append_printf(out, "| %s | %d |\n", measure_infos[i].meaning,
                               record_of_game(self->best, i));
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

static const char *problem_of(exit_status status, const GError *error) {
    return status == EXIT_UNTESTED && error ? error->message : NULL;
}

static bool write_summaries(const workspace *self, exit_status status, const char *problem,
                            GError **error) {
    g_autofree char *markdown = summary_markdown(self, status, problem);
    json_t *root = summary_json(self, status, problem);
    g_autofree char *json = json_to_text(root);
    json_decref(root);
    return write_own_file(self->files, "summary.md", markdown, error) &&
           write_own_file(self->files, "summary.json", json, error);
}

/* Someone who closed standard output wants the result from the summary alone. */
static bool results_are_printed(GError **error) {
    if ((fcntl(STDOUT_FILENO, F_GETFL) & O_ACCMODE) == O_RDONLY)
        clearerr(stdout);
    return ferror(stdout) ? refuse(error, "cannot write to standard output") : true;
}

exit_status summarize(const workspace *self, exit_status status, const char *last_words,
                      GError **error) {
    bool written = write_summaries(self, status, problem_of(status, *error), *error ? NULL : error);
    if (written && last_words)
        say("%s", last_words);
    if (status == EXIT_CLEAN && !(written && results_are_printed(error))) {
        status = EXIT_UNTESTED;
        write_summaries(self, status, problem_of(status, *error), NULL);
    }
    g_autofree char *markdown = summary_markdown(self, status, problem_of(status, *error));
    add_to_job_page(markdown);
    return status;
}

void void_summary(const char *out, const char *name, const GError *problem) {
    g_autofree char *json = g_build_filename(out, "summary.json", NULL);
    g_autoptr(workspace) self = exists(json) ? workspace_open(out, name, NULL) : NULL;
    g_autoptr(GError) cause = g_error_copy(problem);
    if (self)
        summarize(self, EXIT_UNTESTED, NULL, &cause);
}
