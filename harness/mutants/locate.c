/* The command `locate` gathers boards of both kinds (neighbours.c), looks at what sets the failing
 * ones apart (clues.c), tries the likeliest changes first, and ranks the lines (ranking.c). */
#include "mutants/trial.h"

enum { MOST_BROKEN = 8 };

/* A change of each kind is this likely to be worth its build. */
static const double promise[CHANGE_KINDS] = {
    [ENLARGE] = 1.6, [FORCE] = 1.1, [SWAP] = 1, [ADJUST] = 0.9, [DROP] = 0.6, [RENAME] = 0.8};

static int likeliest_first(gconstpointer left, gconstpointer right) {
    double a = (*(mutant *const *)left)->priority;
    double b = (*(mutant *const *)right)->priority;
    return (a < b) - (a > b);
}

static void investigate(const run_plan *plan, const finding *found, const GPtrArray *given,
                        workspace *space, GError **error) {
    note("%s: %s. Looking for the lines that may be wrong.", kind_of(found), headline_of(found));
    trial self = {plan, list_own_files(plan->tested, error), .failing = boards_new(), boards_new(),
                  MOST_BROKEN};
    if (self.files)
        gather_boards(&self, found, given, error);
    if (*error)
        return;
    GHashTable *clues = gather_clues(&self, found);
    self.mutants = list_mutants(self.files, CHANGE_KINDS);
    FOR_EACH (mutant, change, self.mutants)
        change->priority =
            promise[change->kind] * pow(clue_at(clues, change->file, change->line).suspicion, 2);
    g_ptr_array_sort(self.mutants, likeliest_first);
    mutant unchanged = {0};
    if (self.failing->len > 0) {
        try_mutant(&unchanged, &self);
        self.deadline = now() + plan->seconds;
        try_all_mutants(&self);
    } else {
        note("The failure does not repeat, so no change can be shown to fix it.");
    }

    json_t *suspects = rank_lines(&self, clues, &unchanged, space);
    if (json_array_size(suspects) == 0)
        remark(space, "No line is listed, since there is no evidence for any.\n");
    else
        remark(space, "\nEach change was built and run. It is evidence of where to look, and may "
                      "not be the fix.\n");
    add_keys(space, "{so}", "suspects", suspects);
    FOR_EACH (const mutant, change, self.mutants)
        space->executions += change->is_tried;
    remark(space, "Tried %u of %u changes, likeliest first%s", (guint)space->executions,
           self.mutants->len,
           space->executions < self.mutants->len && self.failing->len > 0
               ? "; a longer --time tries more."
               : ".");
}

exit_status locate_run(const run_plan *plan, GError **error) {
    workspace *space = workspace_open(plan, error);
    if (!space)
        return EXIT_UNTESTED;
    add_keys(space, "{s[] so}", "suspects", "core", json_words(plan->tested->sources));
    catch_interrupts();
    GPtrArray *given = boards_load_named(plan->paths, error);
    g_autoptr(finding) found = first_failure(plan, given, "locate", error);
    if (found && found->failure.kind == HARNESS_FAULT)
        remark(space, "sharkfuzz's own two solvers disagree, so no line of the core is suspected.");
    else if (found)
        investigate(plan, found, given, space, error);
    if (space->remarks->len > 0)
        print_line(stdout, space->remarks->str);
    return summarize(space, status_of(found, !*error), NULL, error);
}
