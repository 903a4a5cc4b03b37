#include "hunt/state.h"

#include "report/report.h"

/* A run that takes this part of the limit is looked into at once, which is far quicker than
 * waiting for it to end. */
static const double suspicious_share = 1.0 / 8;

static void owe_corpus(hunt *self) {
    for (guint i = self->corpus->len; i-- > 0;)
        g_array_append_vals(self->owed, board_in(self->corpus->pdata[i]), 1);
}

static void go_cold(hunt *self) {
    note("A warm run and a fresh one disagree, so each board now gets a process of its own.");
    self->plan->program.cold = true;
    self->warm_misleads = false;
    g_array_set_size(self->judge->seen->observations, 0);
    self->tried = 0;
    self->deadline = 0;
    owe_corpus(self);
    g_array_append_val(self->owed, self->worst_board);
}

/* Returns the worst failure, settled; or NULL if it was a false alarm, and the search goes on. */
static finding *look_into(hunt *self) {
    if (self->warm_misleads) {
        go_cold(self);
        return NULL;
    }
    g_autoptr(finding) found = finding_new(self->judge, SINGLE(self->worst_board), &self->worst);
    bool suspicion = self->worst.kind == TOO_SLOW && !self->worst.full_time;
    note("%s on a board of N=%d; confirming and shrinking it",
         suspicion ? "a slow run" : kind_of(found), self->worst_board.side);
    double start = now();
    settle(self->judge, found);
    if (found->certainty != NOT_REPEATED)
        return suspicion && found->certainty == UNCONFIRMED ? NULL : g_steal_pointer(&found);
    if (suspicion)
        self->first_limit = self->judge->allowed.seconds;
    else
        go_cold(self);
    self->deadline += self->deadline > 0 ? now() - start : 0;
    return NULL;
}

static finding *search_and_settle(hunt *self, GError **error) {
    if (!boards_load(self->corpus, self->plan->corpus, error))
        return NULL;
    boards_sort(self->corpus);
    owe_corpus(self);
    self->first_limit = self->judge->allowed.seconds * suspicious_share;
    hunt_start_sanitizing(self);
    finding *found = NULL;
    do {
        self->worst = (outcome){.kind = PASSED};
        hunt_search(self);
        if (!has_verdict(&self->worst, error))
            return NULL;
        found = has_failed(&self->worst) ? look_into(self) : NULL;
    } while (!found && !interrupted() && (has_failed(&self->worst) || self->owed->len > 0));
    return found;
}

/* Each board gets one fresh run, and the first that fails is reported as it is. */
static finding *run_named_boards(hunt *self, GError **error) {
    for (guint i = 0; i < self->corpus->len; i++) {
        const board_file *file = self->corpus->pdata[i];
        const shark_board *board = board_in(file);
        outcome result;
        subject_ask(self->judge, SINGLE(*board), (terms){.fresh = true, .seed = 1}, &result);
        if (!has_verdict(&result, error))
            return NULL;
        hunt_count(self, board, &result);
        records_try(&self->reached, board);
        if (has_failed(&result)) {
            finding *found = finding_new(self->judge, SINGLE(*board), &result);
            found->certainty = CONFIRMED;
            if (self->corpus->len > 1)
                say("FAIL %s", file->path);
            return found;
        }
        self->worst = result;
    }
    return NULL;
}

static exit_status hunt_program(hunt *self, workspace **space, GError **error) {
    double start = now();
    finding *found =
        self->plan->boards ? run_named_boards(self, error) : search_and_settle(self, error);
    if (*space)
        (*space)->seconds = now() - start;
    exit_status status = hunt_conclude(self, space, found, error);
    if (self->watching)
        g_thread_join(self->watching);
    return status;
}

exit_status hunt_run(hunt_plan *plan, GError **error) {
    g_autoptr(workspace) space = NULL;
    if (plan->out && !(space = workspace_open(plan->out, "hunt", error)))
        return EXIT_UNTESTED;
    g_autoptr(GPtrArray) boards =
        plan->boards ? boards_load_named(plan->boards, error) : boards_new();
    catch_interrupts(); /* before the scratch folder exists, so that Ctrl-C cannot leave it behind
                         */
    g_autoptr(program) solution = boards ? program_open(&plan->program, error) : NULL;
    g_autoptr(subject) judge = solution ? program_subject(solution, AS_JUDGED, error) : NULL;
    g_autoptr(GArray) owed = g_array_new(false, false, sizeof(shark_board));
    g_autoptr(GArray) unusual = g_array_new(false, false, sizeof(shark_board));
    g_autofree hunt *self = g_new0(hunt, 1);
    self->plan = plan;
    self->solution = solution;
    self->judge = judge;
    self->corpus = boards;
    self->owed = owed;
    self->unusual = unusual;
    return judge ? hunt_program(self, &space, error) : hunt_conclude(self, &space, NULL, error);
}
