#include "report/report.h"

char *records_in_words(const records *best) {
    return formatted("up to %d steps to one meal, %d meals in a game, and a total time of %s",
                     record_of_game(best, MEASURE_LEG), record_of_game(best, MEASURE_MEALS),
                     grouped((guint64)record_of_game(best, MEASURE_TOTAL)));
}

static json_t *finding_json(const finding *found) {
    const shark_board *board = finding_board(found);
    const char *file = formatted("findings/%s.in", finding_name(found));
    const char *place = found->failure.signature.place;
    const struct {
        const char *key;
        json_t *value;
    } fields[] = {
        {"name", json_text(finding_name(found))},
        {"kind", json_text(kind_of(found))},
        {"headline", json_text(headline_of(found))},
        {"found_by", json_text(found->found_by)},
        {"reproduced", json_boolean(found->certainty == CONFIRMED)},
        {"side", json_integer(board->side)},
        {"board", json_text(text_of(SINGLE(*board)))},
        {"expected", json_integer(reference_solve(board, NULL))},
        {"file", json_text(file)},
        {"command", json_text(command_of(found, found->path))},
        {"mistake", json_text(found->why.mistake)},
        {"rule", json_text(rule_of(found))},
        {"sequence", json_text(is_single(found->calls) ? NULL : with_extension(file, ".seq"))},
        {"build", json_text(builds[found->tested.build].title)},
        {"place", json_text(*place ? place : NULL)},
        {"overrun", json_text(found->overrun)},
        {"overrun_place", json_text(found->overrun_place)},
        {"found_after_seconds", json_rounded(found->found_after, 2)},
    };
    json_t *object = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        json_object_set_new(object, fields[i].key, fields[i].value);
    return object;
}

static char *summary_json(const workspace *self, exit_status status, const char *problem) {
    json_t *best = json_object();
    for (int i = 0; i < MEASURE_COUNT; i++)
        json_object_set_new(best, measure_infos[i].name,
                            json_integer(record_of_game(self->best, i)));
    json_t *findings = json_array();
    FOR_EACH (const finding, found, self->findings)
        json_array_append_new(findings, finding_json(found));
    json_t *root = json_own(json_pack(
        "{ss ss ss sI so sI so so so so*}", "version", SHARKFUZZ_VERSION, "command",
        self->plan->command, "result", result_names[status], "seed", (json_int_t)self->plan->seed,
        "seconds", json_rounded(now() - self->started, 2), "executions",
        (json_int_t)self->executions, "findings", findings, "records", best, "limitations",
        json_texts(limitations()), "error", problem ? json_text(problem) : NULL));
    json_object_update(root, self->own_keys);
    return json_to_text(root);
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

/* Returns the Markdown. The first error stays. */
static char *write_summaries(const workspace *self, exit_status status, GError **error) {
    const char *problem = status == EXIT_UNTESTED && *error ? (*error)->message : NULL;
    char *markdown = summary_markdown(self, status, problem);
    if (write_own_file(self->files, "summary.md", markdown, *error ? NULL : error))
        write_own_file(self->files, "summary.json", summary_json(self, status, problem),
                       *error ? NULL : error);
    return markdown;
}

exit_status summarize(const workspace *self, exit_status status, const char *last_words,
                      GError **error) {
    const char *markdown = write_summaries(self, status, error);
    if (last_words && exists(workspace_path(self, "summary.json")))
        print_line(stdout, last_words);
    /* Someone who closed standard output wants the result from the summary alone. */
    if ((fcntl(STDOUT_FILENO, F_GETFL) & O_ACCMODE) == O_RDONLY)
        clearerr(stdout);
    if (status == EXIT_CLEAN && !*error && ferror(stdout))
        refuse(error, "cannot write to standard output");
    if (status == EXIT_CLEAN && *error) {
        status = EXIT_UNTESTED;
        markdown = write_summaries(self, status, error);
    }
    add_to_job_page(markdown);
    return status;
}

void void_summary(const run_plan *plan, const GError *problem) {
    const workspace *self =
        exists(join_path(plan->out, "summary.json")) ? workspace_open(plan, NULL) : NULL;
    if (self)
        summarize(self, EXIT_UNTESTED, NULL, &(GError *){(GError *)problem});
}
