/* The command `locate` gathers boards of both kinds (neighbours.c), looks at what sets the failing
 * ones apart (clues.c), screens the changes (schemata.c), and ranks the lines (ranking.c). */
#include "mutants/trial.h"

enum { MOST_BROKEN = 8 };

/* A change of each kind is this likely to be worth its build. */
static const double promise[CHANGE_KINDS] = {
    [ENLARGE] = 40, [FORCE] = 8,  [SWAP] = 8,   [ADJUST] = 4,
    [DROP] = 4,     [RENAME] = 1, [INSERT] = 1, [EXTEND] = 0.5};

/* No line is wholly above suspicion. One outside any block never runs, so nothing clears it. */
static const double least_suspicion = 0.3;

static int likeliest_first(gconstpointer left, gconstpointer right) {
    return HIGHEST_FIRST((*(mutant *const *)left)->priority, (*(mutant *const *)right)->priority);
}

/* Leaves only the changes that mend some failing boards. */
static void try_changes(trial *self, workspace *space) {
    const GPtrArray *all = self->mutants = list_mutants(self->files, CHANGE_KINDS);
    FOR_EACH (mutant, change, all) {
        double suspicion = change->block ? line_of(self, change->file, change->line)->suspicion : 1;
        change->priority =
            promise[change->kind] * change->plausibility * pow(MAX(suspicion, least_suspicion), 2);
    }
    g_ptr_array_sort(self->mutants, likeliest_first);
    self->deadline = now() + self->plan->seconds;
    if (self->failing->len > 0)
        screen_mutants(self);
    else
        note("The failure does not repeat, so no change can be shown to fix it.");
    self->mutants = new_list();
    FOR_EACH (mutant, change, all) {
        space->executions += change->is_tried;
        if (change->fixed > 0)
            g_ptr_array_add(self->mutants, change);
    }
    bool has_more = space->executions < all->len && now() > self->deadline;
    remark(space, "Tried %s of %s changes, likeliest first%s.\n\n", grouped(space->executions),
           grouped(all->len), has_more ? "; a longer --time tries more" : "");
}

static void save_boards(workspace *space, const char *name, const GPtrArray *boards,
                        GError **error) {
    if (!*error && remove_own(space->files, name, error) && boards->len > 0)
        write_own_file(space->files, name, text_of(in_a_row(boards, G_MAXUINT, BOTH_WAYS)), error);
}

static void investigate(const run_plan *plan, finding *found, const GPtrArray *given,
                        workspace *space, GError **error) {
    note("%s: %s. Looking for the lines that may be wrong.", kind_of(found), headline_of(found));
    find_overrun(found, plan->tested);
    trial self = {plan,        .failing = boards_new(), boards_new(),
                  MOST_BROKEN, .found = found,          new_list()};
    self.files = list_own_files(plan->tested, error);
    FOR_EACH (const source_file, file, self.files)
        for (int number = 1; number <= file->lines; number++)
            g_ptr_array_add(self.lines, COPY(&(suspect){file, number}));
    if (self.files)
        gather_boards(&self, given, error);
    save_boards(space, "failing.seq", self.failing, error);
    save_boards(space, "passing.seq", self.passing, error);
    if (*error)
        return;
    gather_clues(&self, found);
    try_changes(&self, space);
    json_t *suspects = rank_lines(&self, space);
    if (json_array_size(suspects) == 0)
        remark(space, "No line is listed, since there is no evidence for any.");
    else
        remark(space, "\nEach change has run on every build. It shows where to look, and may not "
                      "be the fix.");
    add_keys(space, "{so}", "suspects", suspects);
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
