/* This is the command `mutants`, and its report. */
#include "mutants/trial.h"

/* A mutant may take this many times as long to set itself up as the core takes over the corpus. */
static const double set_up_margin = 3;

typedef enum { UNTRIED, INVALID, KILLED, KILLED_BY_CAMPAIGN, SURVIVED, FATES } fate;

static fate fate_of(const mutant *change) {
    if (!change->is_built)
        return change->is_tried ? INVALID : UNTRIED;
    if (change->broken > 0)
        return KILLED;
    return change->killer ? KILLED_BY_CAMPAIGN : SURVIVED;
}

/* Remarks on the mutants with one fate, and returns them for the summary. */
static json_t *list_fate(const trial *self, fate wanted, const char *heading, workspace *space) {
    json_t *list = json_array();
    FOR_EACH (const mutant, change, self->mutants) {
        if (fate_of(change) != wanted)
            continue;
        if (json_array_size(list) == 0)
            remark(space, "\n%s\n", heading);
        int column = column_of(change);
        char *line = g_strstrip(split(change->file->code, "\n")[change->line - 1]);
        remark(space, "%s:%d: %s, at column %d\n    %s\n", change->file->path, change->line,
               describe_mutant(change), column, change->killer ? change->killer : line);
        json_array_append_new(list,
                              json_pack("{so si si so so}", "file", json_text(change->file->path),
                                        "line", change->line, "column", column, "change",
                                        json_text(describe_mutant(change)), "board",
                                        json_text(change->killer)));
    }
    return list;
}

static void report(const trial *self, workspace *space, GError **error) {
    int counts[FATES] = {0};
    const char *problem = NULL;
    FOR_EACH (const mutant, change, self->mutants) {
        counts[fate_of(change)]++;
        problem = problem ? problem : change->problem;
    }
    int tested = counts[KILLED] + counts[KILLED_BY_CAMPAIGN] + counts[SURVIVED];
    space->executions = (uint64_t)tested;
    add_keys(space, "{si si si si so}", "mutants", tested, "killed", counts[KILLED], "invalid",
             counts[INVALID], "untried", counts[UNTRIED], "killed_by_campaigns",
             list_fate(self, KILLED_BY_CAMPAIGN,
                       "Only a campaign caught these, with these boards:", space));
    if (counts[KILLED_BY_CAMPAIGN] > 0)
        remark(space, "Keep the boards with:\n  %s corpus add %s\n", own_command(),
               shell_path(space->out));
    add_keys(space, "{so}", "survivors",
             list_fate(self, SURVIVED,
                       "Not caught. Each is harmless, or else a gap in the testing:", space));

    if (counts[SURVIVED] > 0)
        advise(space, "Read the mutants below that were not caught.");
    if (counts[UNTRIED] > 0)
        remark(space, "\n%s, with %d of %u changes not tried, so this is no full result.",
               interrupted() ? "Interrupted" : "Incomplete", counts[UNTRIED], self->mutants->len);
    else if (tested == 0 && self->plan->since)
        remark(space, "\nThe lines changed since %s give no mutant that compiles.",
               self->plan->since);
    else if (tested == 0)
        refuse(error, "the core gives no mutant that compiles");
    else
        remark(
            space,
            "\nOf %d mutants that compile, the corpus kills %d, campaigns kill %d, and %d survive.",
            tested, counts[KILLED], counts[KILLED_BY_CAMPAIGN], counts[SURVIVED]);
    if (problem)
        refuse(error, "%d mutant%s could not be tested. The first cause:\n%s", counts[UNTRIED],
               plural((guint64)counts[UNTRIED]), problem);
}

static bool prepare(trial *self, GError **error) {
    const run_plan *plan = self->plan;
    self->files = list_own_files(plan->tested, error);
    /* A header from outside the repository has not changed since any of its revisions. */
    FOR_EACH (source_file, file, plan->since ? self->files : NULL)
        if (!keep_lines_changed_since(file, plan->since,
                                      file == self->files->pdata[0] ? error : NULL))
            memset(file->is_live, false, (size_t)file->lines + 1);
    if (*error || !boards_load_all(self->passing, plan->corpora, error))
        return false;
    boards_sort(self->passing);
    return self->passing->len > 0 || refuse(error, "no boards in %s", plan->corpora[0]);
}

exit_status mutants_run(const run_plan *plan, GError **error) {
    workspace *space = workspace_open(plan, error);
    if (!space)
        return EXIT_UNTESTED;
    add_keys(space, "{so}", "core", json_words(plan->tested->sources));
    catch_interrupts();
    trial self = {plan, .failing = boards_new(), boards_new(), .campaign_seconds = plan->seconds};
    mutant unchanged = {0};
    if (prepare(&self, error))
        try_mutant(&unchanged, &self);
    if (unchanged.problem)
        set_error(error, unchanged.problem);
    if (fate_of(&unchanged) == KILLED)
        remark(space, "The core fails the corpus as it is, so its mutants prove nothing. Run "
                      "'sharkfuzz repro'.");
    if (fate_of(&unchanged) == SURVIVED) {
        self.set_up_seconds = set_up_margin * unchanged.wall_seconds;
        self.mutants = list_mutants(self.files, DROP);
        work_through(&self, self.mutants, (GFunc)try_mutant, &self);
        report(&self, space, error);
    }
    if (space->remarks->len > 0)
        print_line(stdout, space->remarks->str);
    return summarize(space, status_of(fate_of(&unchanged) == KILLED, !*error), NULL, error);
}
