#include "hunt/progress.h"

/* A board that takes this part of the limit may well have a larger cousin that breaks it. */
static const double suspicious_share = 1.0 / 8;

static void queue_corpus(hunt *self) {
    for (guint left = self->corpus->len; left > 0; left--)
        g_array_append_vals(self->pending, board_in(self->corpus->pdata[left - 1]), 1);
}

static void go_cold(hunt *self) {
    note("A warm run and a fresh one disagree, so each board now gets a process of its own.");
    if (has_warm_runner(self->solution))
        note_limitation("with a process for each board, far fewer are tried");
    self->solution->choice.cold = true;
    self->warm_misleads = false;
    g_array_set_size(self->solution->builds->history->observations, 0);
}

/* Returns the worst failure after triage; or NULL if it was a false alarm, and the search goes
 * on. */
static finding *triage_worst(hunt *self) {
    if (self->warm_misleads)
        go_cold(self);
    bool suspicion = is_suspicion(&self->worst);
    g_autoptr(finding) as_seen = finding_new(self->judge, SINGLE(self->worst_board), &self->worst);
    note("%s on a board of N=%d; confirming and shrinking it",
         suspicion ? "a slow run" : kind_of(as_seen), self->worst_board.side);
    double start = now();
    g_autoptr(finding) found = triage_program(self->judge, self->solution->builds->history,
                                              &self->worst_board, &self->worst);
    found->needs_seed = takes_hash_seed(self->solution) && depends_on_hash_seed(self->judge, found);
    if (suspicion && found->certainty == UNCONFIRMED)
        return NULL;
    /* A slow run had passed, and a warm runner is blamed only on evidence. All else stands. */
    if (found->certainty != (suspicion ? NOT_REPEATED : WARM_ONLY))
        return g_steal_pointer(&found);

    if (self->deadline > 0)
        self->deadline += now() - start;
    if (suspicion) {
        self->first_limit = self->judge->limits.seconds;
    } else {
        go_cold(self);
        self->tried = 0;
        self->deadline = 0;
        queue_corpus(self);
    }
    g_array_append_vals(self->pending, self->failed->data, self->failed->len);
    return NULL;
}

/* A warm run leaves out start-up, which a judge counts. */
static void measure_afresh(hunt *self) {
    const worst_case both[] = {self->slowest, self->largest};
    for (size_t i = 0; i < G_N_ELEMENTS(both) && !has_failed(&self->worst); i++) {
        outcome result = subject_run(self->judge, SINGLE(both[i].board),
                                     (run_options){.fresh = true, .seed = 1});
        if (has_failed(&result)) {
            self->warm_misleads = true;
            record_result(self, &both[i].board, &result);
        } else if (result.kind == PASSED && i == 0) {
            self->slowest.amount = result.cpu_seconds;
        } else if (result.kind == PASSED) {
            self->largest.amount = (double)result.peak_memory;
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
        if (self->tried > 0 && !interrupted() && has_warm_runner(self->solution))
            measure_afresh(self);
        finding *found = has_failed(&self->worst) ? triage_worst(self) : NULL;
        bool is_clean = !has_failed(&self->worst) && self->pending->len == 0;
        if (found || is_clean || interrupted())
            return found;
    }
}

/* Each board gets one fresh run, and the first that fails is reported as it is. */
static finding *run_named_boards(hunt *self, GError **error) {
    FOR_EACH (const board_file, file, self->corpus) {
        const shark_board *board = board_in(file);
        outcome result =
            subject_run(self->judge, SINGLE(*board), (run_options){.fresh = true, .seed = 1});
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

exit_status hunt_run(run_plan *plan, program_choice choice, GError **error) {
    hunt *self = NEW(hunt, 1);
    self->plan = plan;
    self->space = plan->out ? workspace_open(plan, error) : NULL;
    if (*error)
        return EXIT_UNTESTED;
    self->corpus = plan->paths ? boards_load_named(plan->paths, error) : boards_new();
    self->pending = new_array(sizeof(shark_board));
    self->failed = new_array(sizeof(shark_board));
    self->unusual = new_array(sizeof(shark_board));
    self->reached = NEW(records, 1);
    /* This comes before the scratch folder, so that Ctrl-C cannot leave that behind. */
    catch_interrupts();
    self->solution = self->corpus ? program_open(choice, error) : NULL;
    self->judge = self->solution ? program_subject(self->solution, AS_JUDGED, error) : NULL;
    finding *found = NULL;
    if (self->judge)
        found = plan->paths ? run_named_boards(self, error) : find_failure(self, error);

    /* A clean hunt must say if the instrumented build failed. A finding need not wait for it. */
    if (!found)
        g_clear_pointer(&self->instrumenting, g_thread_join);
    exit_status status = conclude(self, found, error);
    g_clear_pointer(&self->instrumenting, g_thread_join);
    return status;
}
