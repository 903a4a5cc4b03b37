#include "hunt/progress.h"

#include "report/report.h"
#include "triage/triage.h"

/* A board that takes this part of the limit may well have a larger cousin that breaks it. */
static const double suspicious_share = 1.0 / 8;

static void queue_corpus(hunt *self) {
    for (guint left = self->corpus->len; left > 0; left--)
        g_array_append_vals(self->pending, board_in(self->corpus->pdata[left - 1]), 1);
}

static void go_cold(hunt *self) {
    note("A warm run and a fresh one disagree, so each board now gets a process of its own.");
    if (program_has_warm_runner(self->solution))
        note_limitation("with a process for each board, far fewer are tried");
    self->plan->program.cold = true;
    self->warm_misleads = false;
    history_forget(self->judge->history);
}

static void start_again_cold(hunt *self) {
    go_cold(self);
    self->tried = 0;
    self->deadline = 0;
    queue_corpus(self);
}

/* Returns the worst failure after triage; or NULL if it was a false alarm, and the search goes
 * on. */
static finding *look_into(hunt *self) {
    if (self->warm_misleads)
        go_cold(self);
    bool suspicion = is_suspicion(&self->worst);
    g_autoptr(finding) as_seen = finding_new(self->judge, SINGLE(self->worst_board), &self->worst);
    note("%s on a board of N=%d; confirming and shrinking it",
         suspicion ? "a slow run" : kind_of(as_seen), self->worst_board.side);
    double start = now();
    g_autoptr(finding) found =
        triage(self->judge, as_seen->calls, &self->worst, (triage_options){0});
    if (suspicion && found->certainty == UNCONFIRMED)
        return NULL;
    /* A slow run had passed, and a warm runner is blamed only on evidence. All else stands. */
    if (found->certainty != (suspicion ? NOT_REPEATED : WARM_ONLY))
        return g_steal_pointer(&found);

    if (self->deadline > 0)
        self->deadline += now() - start;
    if (suspicion)
        self->first_limit = self->judge->limits.seconds;
    else
        start_again_cold(self);
    g_array_append_vals(self->pending, self->failed->data, self->failed->len);
    return NULL;
}

/* A warm run leaves out start-up, which a judge counts. */
static void measure_afresh(hunt *self) {
    const worst_case both[] = {self->slowest, self->largest};
    for (size_t i = 0; i < G_N_ELEMENTS(both) && !has_failed(&self->worst); i++) {
        outcome result;
        subject_run(self->judge, SINGLE(both[i].board), (run_options){.fresh = true, .seed = 1},
                    &result);
        if (has_failed(&result)) {
            self->warm_misleads = true;
            take_result(self, &both[i].board, &result);
        } else if (result.kind == PASSED && i == 0) {
            self->slowest.amount = result.cpu_seconds;
        } else if (result.kind == PASSED) {
            self->largest.amount = (double)result.memory_bytes;
        }
    }
}

static finding *find_failure(hunt *self, GError **error) {
    if (!boards_load_all(self->corpus, self->plan->corpora, error))
        return NULL;
    boards_sort(self->corpus);
    queue_corpus(self);
    self->first_limit = self->judge->limits.seconds * suspicious_share;
    start_sanitizing(self);
    for (;;) {
        self->worst = (outcome){.kind = PASSED};
        g_array_set_size(self->failed, 0);
        run_workers(self);
        if (!has_verdict(&self->worst, error))
            return NULL;
        if (self->tried > 0 && !interrupted() && program_has_warm_runner(self->solution))
            measure_afresh(self);
        finding *found = has_failed(&self->worst) ? look_into(self) : NULL;
        bool is_clean = !has_failed(&self->worst) && self->pending->len == 0;
        if (found || is_clean || interrupted())
            return found;
    }
}

/* Each board gets one fresh run, and the first that fails is reported as it is. */
static finding *run_named_boards(hunt *self, GError **error) {
    for (guint i = 0; i < self->corpus->len; i++) {
        const board_file *file = self->corpus->pdata[i];
        const shark_board *board = board_in(file);
        outcome result;
        subject_run(self->judge, SINGLE(*board), (run_options){.fresh = true, .seed = 1}, &result);
        if (!has_verdict(&result, error))
            return NULL;
        count_run(self, board, &result);
        records_offer_board(self->reached, board);
        if (has_failed(&result)) {
            if (self->corpus->len > 1)
                say("FAIL %s", file->path);
            return finding_new(self->judge, SINGLE(*board), &result);
        }
        self->worst = result;
    }
    return NULL;
}

static void join_instrumenting(hunt *self) {
    if (self->instrumenting)
        g_thread_join(g_steal_pointer(&self->instrumenting));
}

static exit_status hunt_program(hunt *self, workspace **space, GError **error) {
    double start = now();
    finding *found = self->plan->boards ? run_named_boards(self, error) : find_failure(self, error);
    if (*space)
        (*space)->seconds = now() - start;
    /* A clean hunt must say if that build failed. A finding need not wait for it. */
    if (!found)
        join_instrumenting(self);
    exit_status status = conclude(self, space, found, error);
    join_instrumenting(self);
    return status;
}

exit_status hunt_run(hunt_plan *plan, GError **error) {
    g_autoptr(workspace) space = plan->out ? workspace_open(plan->out, "hunt", error) : NULL;
    if (plan->out && !space)
        return EXIT_UNTESTED;
    g_autoptr(GPtrArray) boards =
        plan->boards ? boards_load_named(plan->boards, error) : boards_new();
    /* Before the scratch folder exists, so that Ctrl-C cannot leave it behind. */
    catch_interrupts();
    g_autoptr(program) solution = boards ? program_open(&plan->program, error) : NULL;
    g_autoptr(subject) judge = solution ? program_subject(solution, AS_JUDGED, error) : NULL;
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(shark_board));
    g_autoptr(GArray) failed = g_array_new(false, false, sizeof(shark_board));
    g_autoptr(GArray) unusual = g_array_new(false, false, sizeof(shark_board));
    g_autofree records *reached = g_new0(records, 1);
    g_autofree hunt *self = g_new0(hunt, 1);
    self->plan = plan;
    self->solution = solution;
    self->judge = judge;
    self->corpus = boards;
    self->pending = pending;
    self->failed = failed;
    self->unusual = unusual;
    self->reached = reached;
    return judge ? hunt_program(self, &space, error) : conclude(self, &space, NULL, error);
}
