/* Replays the findings of earlier runs into this folder. Each keeps the run red until the core has
 * changed and passes it, and is then reported once as fixed. */
#include "campaign/state.h"

/* This lists the findings that have been reported as fixed. */
static const char fixed_list[] = "fixed.json";

static bool is_reported(const campaign *self, const shark_board *board) {
    FOR_EACH (const finding, found, self->space->findings)
        if (is_same_board(finding_board(found), board))
            return true;
    return false;
}

/* Asks the builds that every board meets, and the one that the finding was seen on. */
static bool fails_again(campaign *self, const board_file *file, const json_t *origin) {
    for (build_kind build = 0; build < BUILDS && !self->problem; build++) {
        LOCAL_ARENA;
        bool is_asked = builds[build].ships || build == self->probe->build ||
                        g_strcmp0(text_at(origin, "build"), builds[build].name) == 0;
        subject *tested = is_asked && core_has_build(self->tested, build)
                              ? core_subject(self->tested, build, &self->problem)
                              : NULL;
        outcome result = {PASSED};
        if (tested)
            result = subject_run(tested, file->calls, (run_options){.thorough = true});
        if (has_failed(&result) && !is_reported(self, board_in(file)))
            record_failure(self, finding_new(tested, file->calls, &result), "an earlier run",
                           tested,
                           (triage_options){.already_shrunk = file->role != UNSHRUNK_BOARD});
        if (!has_verdict(&result, first_problem(self)) || has_failed(&result))
            return true;
    }
    return self->problem != NULL;
}

/* The shrunk board only just fails, so a fix must pass its original and its duplicates too. */
static void replay_finding(campaign *self, const board_file *shrunk, const GPtrArray *all) {
    const char *stem = with_extension(shrunk->path, ".");
    const json_t *origin = json_read(formatted("%sjson", stem));
    if (!origin && is_taken(formatted("%sjson", stem)))
        refuse(first_problem(self), "cannot read %sjson, which says where it came from", stem);
    if (fails_again(self, shrunk, origin))
        return;
    boards_add(self->files, shrunk->calls, shrunk->path);
    FOR_EACH (const board_file, file, all)
        if (file != shrunk && g_str_has_prefix(file->path, stem) && fails_again(self, file, origin))
            return;
    /* These were not the core's to fix, and nor is a hunt's finding. */
    if (matches("\\A(stale-answer|harness-fault)-", base_name(stem)) ||
        (origin && !json_object_get(origin, "core")))
        return;
    const char *digest = text_at(origin, "digest");
    if (!digest || g_strcmp0(digest, digest_of_core(self->tested)) != 0) {
        g_hash_table_add(self->fixed, formatted("%sin", stem));
        return;
    }
    /* A failure may have needed luck, so a pass by the very same core takes nothing back. */
    finding *found = finding_new(self->probe, shrunk->calls, &(outcome){CRASH});
    found->certainty = NOT_REPEATED;
    found->is_carried_over = true;
    found->found_by = "an earlier run";
    found->path = shrunk->path;
    workspace_add_finding(self->space, found);
}

void replay_findings(campaign *self) {
    const char *folder = workspace_path(self->space, "findings");
    GPtrArray *all = boards_new();
    if (self->problem || !is_taken(folder) || !boards_load(all, folder, &self->problem))
        return;
    FOR_EACH (const board_file, file, all) {
        if (file->role == UNSHRUNK_BOARD)
            boards_add(self->files, file->calls, file->path);
        else
            replay_finding(self, file, all);
    }
}

/* The corpus that comes with the program is for its own core alone. */
static void report_fixed(const campaign *self, const char *path) {
    const char *corpus = self->plan->corpora[g_strv_length(self->plan->corpora) - 1];
    if (is_within(corpus, own_corpus()) && (!self->tested->is_default || is_installed()))
        corpus = "boards";
    advise(self->space,
           "%s is fixed: the core now passes it on every build. Keep it as a regression test:\n"
           "  %s corpus add --corpus %s %s",
           path, own_command(), shell_path(corpus), shell_path(path));
}

void report_earlier_findings(campaign *self) {
    workspace *space = self->space;
    GHashTable *current = new_table();
    FOR_EACH (const finding, found, space->findings)
        g_hash_table_add(current, formatted("%s.in", finding_name(found)));
    const char *known = read_text(workspace_path(space, fixed_list));
    GPtrArray *absent = new_list();
    GPtrArray *fixed = new_list();
    GPtrArray *newly_fixed = new_list();
    FOR_EACH (const char, path, list_folder(workspace_path(space, "findings"), NULL)) {
        char *name = join_path("findings", base_name(path));
        if (!has_extension(path, ".in") || g_hash_table_contains(current, base_name(path)))
            continue;
        g_ptr_array_add(absent, name);
        if (g_hash_table_contains(self->fixed, path))
            g_ptr_array_add(fixed, name);
        if (g_hash_table_contains(self->fixed, path) && !strstr(known, name)) {
            g_ptr_array_add(newly_fixed, name);
            report_fixed(self, path);
        }
    }
    if (!self->problem && (*known || fixed->len > 0))
        write_own_file(space->files, fixed_list, json_to_text(json_own(json_texts(fixed))), NULL);
    add_keys(space, "{so so}", "earlier_findings", json_texts(absent), "fixed_findings",
             json_texts(newly_fixed));
}
