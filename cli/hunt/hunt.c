#include "hunt/hunt.h"

#include "system/status.h"

#include <string.h>

/* The checks before the search must not spend a whole time limit on a program that hangs. */
static const double first_look_seconds = 0.5;
enum { WARM_CHECKS = 3 };

/* The program needs a fixed file if supplying one changes what it does. That spares a warning
 * to one that only opens it on its author's machine. */
static void supply_fixed_files(hunt *self) {
    const source *copy = &self->subject.copy;
    if (copy->file_count == 0)
        return;
    const shark_board one_meal = {2, {SHARK_MARK, 0, 0, 1}};
    attempt without;
    attempt with;
    hunt_try_fresh(self, &one_meal, first_look_seconds, &without);
    subject_supply_files(&self->subject);
    hunt_try_fresh(self, &one_meal, first_look_seconds, &with);
    if (same_failure(&with, &without) && strcmp(with.got, without.got) == 0)
        return;
    for (size_t i = 0; i < copy->file_count; i++)
        note("warning: the program opens \"%s\". %s; a judge would not, so remove that before you "
             "submit.",
             copy->files[i].name,
             copy->files[i].is_output ? "The answer is read from there"
                                      : "Each board is supplied there, in a scratch folder");
}

static void fall_back(hunt *self) {
    note("A warm run and a fresh one disagree, so each board now gets a process of its own.");
    hunt_set_warm(self, false);
    self->failure.said = PASSED;
    self->boards.next = 0;
    self->tried = self->tried_from_corpus = 0;
    self->reached = (records){0};
    boards_free(&self->postponed[1]); /* the corpus starts again; new boards would not come back */
}

/* Every failure is checked in a fresh process. This is the check on warm runs that pass. */
static bool warm_agrees(hunt *self, const shark_board *board, double seconds) {
    attempt warm;
    attempt fresh;
    hunt_try(self, board, seconds, &warm);
    if (warm.said != PASSED)
        return true;
    hunt_try_fresh(self, board, self->subject.allowed.seconds, &fresh);
    if (fresh.said <= UNFINISHED)
        return true;
    boards_add(&self->postponed[0], board, ""); /* for the search after the fallback */
    return false;
}

static bool warm_runs_hold(hunt *self) {
    for (int slot = 0; self->warm && slot < WARM_CHECKS; slot++)
        if (self->reached.values[slot] > 0 &&
            !warm_agrees(self, &self->reached.boards[slot], first_look_seconds))
            return false;
    return true;
}

static void search_and_settle(hunt *self) {
    supply_open(&self->boards, self->plan.corpus, self->plan.seed);
    hunt_set_warm(self, self->subject.warm.arguments.count > 0 && !self->plan.cold);
    if (self->warm && self->boards.corpus_size > 0 &&
        !warm_agrees(self, &self->boards.pool.items[0].board, first_look_seconds))
        fall_back(self);
    for (;; fall_back(self)) {
        self->deadline = now() + self->plan.seconds;
        hunt_search(self);
        if (interrupted() ||
            (self->failure.said == PASSED ? warm_runs_hold(self) : hunt_settle(self)))
            return;
    }
}

static void try_one_board(hunt *self, const shark_board *board) {
    hunt_try_fresh(self, board, self->subject.allowed.seconds, &self->failure);
    self->tried = self->failure.said != UNFINISHED;
    records_try(&self->reached, board);
}

int hunt_run(const hunt_plan *plan, const subject *program) {
    static hunt self;
    self.plan = *plan;
    self.subject = *program;
    self.steady = true;
    /* The second worker also runs the fresh processes that check the first. */
    self.worker_count = plan->jobs < 2 ? 2 : (size_t)plan->jobs;
    self.workers = resize_array(NULL, self.worker_count, sizeof *self.workers);
    self.runners = resize_array(NULL, self.worker_count, sizeof(runner *));
    for (size_t i = 0; i < self.worker_count; i++) {
        self.workers[i] = (worker){0};
        self.runners[i] = &self.workers[i].runner;
    }

    supply_fixed_files(&self);
    if (plan->board)
        try_one_board(&self, &plan->only);
    else
        search_and_settle(&self);
    hunt_stop_workers(&self);
    return hunt_report(&self);
}
