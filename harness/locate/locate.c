#include "locate/evidence.h"

#include "report/report.h"
#include "report/summary.h"

static void clue_free(gpointer data) {
    g_free(((clue *)data)->remark);
    g_free(data);
}

/* A stored answer that is wrong is no fault of the core's. */
static finding *first_failure(core *tested, const GPtrArray *given, GError **error) {
    g_autoptr(GPtrArray) subjects = core_subjects(tested, error);
    for (guint i = 0; subjects && i < given->len && !*error; i++) {
        board_file *file = given->pdata[i];
        file->answer = NO_ANSWER;
        finding *found = replay_on_builds(subjects, file, 0, error);
        if (found)
            return found;
    }
    return NULL;
}

static void report(const evidence *self, workspace *space) {
    guint tried = 0;
    for (guint i = 0; i < self->mends->len; i++)
        tried += g_array_index(self->mends, mend, i).is_tried;
    space->executions = tried;
    json_t *suspects = rank_lines(self, space->remarks);
    if (json_array_size(suspects) == 0)
        g_string_append(space->remarks, "No line is listed, since there is no evidence for any.\n");
    else
        g_string_append(space->remarks, "\nEach change was built and run. It is evidence of where "
                                        "to look, and may not be the fix.\n");
    g_string_append_printf(
        space->remarks, "Tried %u of %u changes, likeliest first%s", tried, self->mends->len,
        tried < self->mends->len && self->failing->len > 0 ? "; a longer --time tries more." : ".");
    json_object_set_new(space->extra, "suspects", suspects);
}

static void investigate(evidence *self, const GPtrArray *given, workspace *space, GError **error) {
    g_autofree char *headline = headline_of(self->found);
    note("%s: %s. Looking for the lines that may be wrong.", kind_of(self->found), headline);
    g_autoptr(scratch_folder) cache = scratch_new(error);
    g_autoptr(GPtrArray) files = cache ? list_own_files(self->plan->tested, error) : NULL;
    if (!files)
        return;
    g_autoptr(GPtrArray) failing = boards_new();
    g_autoptr(GPtrArray) passing = boards_new();
    g_autoptr(GHashTable) clues = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, clue_free);
    g_autoptr(GArray) mends = list_mutants(files, sizeof(mend));
    *self = (evidence){self->plan, files, self->found, .failing = failing, passing, clues, mends};
    if (gather_boards(self, given, cache, error)) {
        gather_clues(self);
        if (failing->len > 0)
            try_mends(self);
        else
            note("The failure does not repeat, so no change can be shown to mend it.");
        report(self, space);
    }
    g_free((char *)self->choice.cflags);
}

exit_status locate_run(const locate_plan *plan, GError **error) {
    double start = now();
    g_autoptr(workspace) space = workspace_open(plan->out, "locate", error);
    if (!space)
        return EXIT_UNTESTED;
    json_object_set_new(space->extra, "suspects", json_array());
    json_object_set_new(space->extra, "core", json_texts(core_choice_of(plan->tested)->sources));
    catch_interrupts();
    g_autoptr(GPtrArray) given = boards_load_named(plan->paths, error);
    g_autoptr(finding) found = given ? first_failure(plan->tested, given, error) : NULL;
    if (found && found->failure.kind != HARNESS_FAULT)
        investigate(&(evidence){plan, .found = found}, given, space, error);
    else if (found)
        g_string_append(
            space->remarks,
            "sharkfuzz's own two solvers disagree, so no line of the core is suspected.");
    else if (given && !*error)
        g_string_append_printf(space->remarks,
                               "The core passes all %u board%s, so there is nothing to locate.",
                               given->len, plural(given->len));
    space->seconds = now() - start;
    if (space->remarks->len > 0)
        say("%s", space->remarks->str);
    return summarize(space, status_of(found, !*error), NULL, error);
}
