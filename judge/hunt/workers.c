/* Each job is a thread, with its own runs of the program and its own search. */
#include "hunt/progress.h"

/* Fresh runs check warm ones for this part of the time. */
static const double checking_share = 0.05;

/* Instrumenting takes about this long, which a shorter hunt would not repay. */
static const double least_seconds_to_instrument = 1;
enum { LEAST_RUNS_TO_INSTRUMENT = 5000 };

/* After a failure the corpus goes on for this much CPU time, since a wrong answer would make a
 * better report. By the wall clock, a busy machine would get another verdict. */
static const double seconds_after_failure = 3;

enum { MOST_UNUSUAL = 600, INSTRUMENTED_RERUNS = 2 };

typedef struct {
    hunt *owner;
    uint64_t search_seed;
    GThread *thread;
    subject *judged, *instrumented;
    search_memory *state;
    uint32_t seed; /* It is for the program's hashes. */
    double next_check;
} worker;

static void draw_seed(worker *self) {
    self->seed = (uint32_t)rng_next(&self->state->random) | 1;
}

static bool may_search(hunt *self) {
    HOLD(&self->lock);
    bool has_time = self->deadline == 0 || now() < self->deadline;
    return has_time && !has_failure(self) && !interrupted();
}

/* Returns whether one more board is within --runs. If so, call end_board after it. */
static bool begin_board(hunt *self) {
    HOLD(&self->lock);
    bool may = self->plan->runs == 0 || self->tried + self->being_tried < self->plan->runs;
    self->being_tried += may;
    return may;
}

static void end_board(hunt *self) {
    HOLD(&self->lock);
    self->being_tried--;
}

/* Every failure is confirmed in a fresh process. This is the check on warm runs that pass. Returns
 * whether the fresh run failed. */
static bool check_afresh(worker *self, const shark_board *board, outcome *result) {
    double start = now();
    outcome fresh =
        subject_run(self->judged, SINGLE(*board), (run_options){.fresh = true, .seed = self->seed});
    self->next_check = now() + (now() - start) / checking_share;
    draw_seed(self);
    if (has_failed(&fresh))
        *result = fresh;
    return has_failed(&fresh);
}

/* A run that is stopped may have slept, and its process must start again, so its limit counts
 * twice. */
static double cost_of(const subject *judged, const outcome *result) {
    double limit = result->full_time ? judged->limits.seconds : subject_short_limit(judged);
    return MAX(result->cpu_seconds, is_runaway(result) ? 2 * limit : 0);
}

static void judge_board(worker *self, const shark_board *board) {
    hunt *owner = self->owner;
    double short_limit = subject_short_limit(self->judged);
    g_mutex_lock(&owner->lock);
    bool follows_failure = has_failure(owner);
    /* Nothing that a long run could show outranks a failure already in hand. */
    bool is_red = follows_failure && !is_suspicion(&owner->worst);
    double slow = MAX(owner->first_limit, short_limit);
    g_mutex_unlock(&owner->lock);

    outcome result = subject_run(self->judged, SINGLE(*board),
                                 (run_options){is_red ? short_limit : 0, .seed = self->seed});
    if (result.kind == PASSED && result.cpu_seconds > slow && slow < self->judged->limits.seconds) {
        result.kind = TOO_SLOW;
        result.full_time = false;
    }
    bool due = result.kind == PASSED && !result.fresh && now() > self->next_check;
    bool misled = due && check_afresh(self, board, &result);

    HOLD(&owner->lock);
    owner->warm_misleads |= misled;
    if (follows_failure)
        owner->spent_after_failure += cost_of(self->judged, &result);
    record_result(owner, board, &result);
}

/* Returns whether that build fails again, or is too slow to tell. Either way the fault may be its
 * own. */
static bool is_unreliable_on(worker *self, const shark_board *board) {
    step again = {INSTRUMENTED_RERUNS, BOTH_WAYS, *board};
    run_options options = {self->owner->first_limit};
    return subject_run(self->instrumented, sequence_of(&again), options).kind != PASSED;
}

/* Another compiler's build proves nothing where it always fails, so the judged one decides. */
static int run_instrumented(worker *self, const shark_board *board, int enabled_sites) {
    hunt *owner = self->owner;
    program_readings(self->instrumented)->enabled_sites = enabled_sites;
    outcome result = subject_run(self->instrumented, SINGLE(*board), (run_options){0});
    bool has_passed = result.kind == PASSED || result.kind == DEBUG_PRINTS;
    bool is_by_chance = !has_passed && has_failed(&result) && !is_unreliable_on(self, board);
    if (!has_passed)
        judge_board(self, board);
    HOLD(&owner->lock);
    owner->tried += has_passed && enabled_sites != EVERY_SITE;
    if (is_by_chance)
        record_result(owner, board, &result);
    return result.meals;
}

static search search_of(worker *self) {
    const site_readings *readings =
        self->instrumented ? program_readings(self->instrumented) : NULL;
    return (search){self->state, readings, &self->owner->shared};
}

/* The workers share the corpus out, and start their climbs from each other's records. */
static void run_seeds(worker *self) {
    const GPtrArray *corpus = self->owner->corpus;
    for (guint next;
         may_search(self->owner) && (next = self->owner->seeds_taken++) < corpus->len;) {
        proposal seed = {*board_in(corpus->pdata[next]), FROM_ENGINE, EVERY_SITE};
        measurement result = {run_instrumented(self, &seed.board, EVERY_SITE)};
        search_tell(search_of(self), &seed, result);
    }
}

static void run_search(worker *self) {
    hunt *owner = self->owner;
    FOR_EACH (const board_file, file, owner->corpus)
        search_tell(search_of(self), &(proposal){*board_in(file), FROM_ENGINE, EVERY_SITE},
                    (measurement){.has_new_coverage = true});
    for (; may_search(owner) && begin_board(owner); end_board(owner)) {
        if (owner->is_instrumented && !self->instrumented) {
            self->instrumented = program_subject(owner->solution, INSTRUMENTED, NULL);
            if (self->instrumented)
                run_seeds(self);
        }
        proposal next = search_ask(search_of(self));
        double start = now();
        measurement result = {0};
        if (next.enabled_sites == NO_SITE || is_full_check(&next))
            judge_board(self, &next.board);
        if (next.enabled_sites != NO_SITE && self->instrumented)
            result.meals = run_instrumented(self, &next.board, next.enabled_sites);
        result.seconds = now() - start;
        search_tell(search_of(self), &next, result);
    }
}

static bool take_pending(hunt *self, shark_board *board) {
    HOLD(&self->lock);
    bool is_decided = self->worst.kind == WRONG_ANSWER || self->worst.kind == UNRUNNABLE ||
                      self->spent_after_failure > seconds_after_failure || interrupted();
    bool taken = !is_decided && self->pending->len > 0;
    if (taken) {
        *board = g_array_index(self->pending, shark_board, self->pending->len - 1);
        g_array_set_size(self->pending, self->pending->len - 1);
        records_offer_board(self->reached, board);
    } else if (self->deadline == 0 && !has_failure(self)) {
        self->deadline = self->plan->seconds > 0 ? now() + self->plan->seconds : INFINITY;
    }
    return taken;
}

/* The summary gets the records of the game, and the sanitizers get the boards of rare ones. */
static void share_records(worker *self) {
    const records *best = &self->state->goals.best;
    GArray *unusual = self->owner->unusual;
    HOLD(&self->owner->lock);
    for (int goal = 0; goal < goal_count(best); goal++) {
        if (goal < FIRST_NUMBER && has_record(best, goal))
            records_offer_board(self->owner->reached, &best->boards[goal]);
        bool is_repeat = goal > 0 && best->at[goal].offer == best->at[goal - 1].offer;
        if (has_rare_record(best, goal) && !is_repeat && unusual->len < MOST_UNUSUAL)
            g_array_append_val(unusual, best->boards[goal]);
    }
}

static gpointer work(gpointer data) {
    LOCAL_ARENA;
    worker *self = data;
    hunt *owner = self->owner;
    self->judged = program_subject(owner->solution, AS_JUDGED, NULL);
    self->state = NEW(search_memory, 1);
    self->state->random.state = self->search_seed;
    draw_seed(self);
    shark_board board;
    while (take_pending(owner, &board))
        judge_board(self, &board);
    if (may_search(owner))
        run_search(self);
    share_records(self);
    owner->working--;
    return NULL;
}

static gpointer instrument(gpointer data) {
    hunt *self = data;
    g_autoptr(GError) problem = NULL;
    subject *built = program_subject(self->solution, INSTRUMENTED, &problem);
    self->is_instrumented = built != NULL;
    if (problem && !self->closing)
        note_limitation(
            formatted("the search is weaker than usual: it cannot follow the program's own "
                      "numbers, since clang cannot build it:\n%.500s",
                      problem->message));
    return NULL;
}

static bool is_worth_instrumenting(const hunt *self) {
    const run_plan *plan = self->plan;
    return (plan->seconds == 0 || plan->seconds >= least_seconds_to_instrument) &&
           (plan->runs == 0 || plan->runs >= LEAST_RUNS_TO_INSTRUMENT) &&
           self->solution->is_native && has_warm_runner(self->solution);
}

static void supervise_workers(hunt *self, double start) {
    LOCAL_ARENA;
    HOLD(&self->lock);
    bool is_searching = self->deadline > 0 && !has_failure(self);
    if (is_searching && !self->instrumenting && is_worth_instrumenting(self))
        self->instrumenting = g_thread_new("instrumenting", instrument, self);
    const char *left =
        self->plan->seconds > 0 ? formatted("%.0fs left, ", MAX(0, self->deadline - now())) : "";
    if (self->deadline == 0)
        show_progress("the corpus: %u of %u boards left", self->pending->len, self->corpus->len);
    else
        show_progress("%s%s boards, %.0f/s", left, grouped(self->tried),
                      (double)self->tried / (now() - start));
}

void run_workers(hunt *self) {
    int jobs = self->plan->jobs;
    double start = now();
    rng random = {self->plan->seed + self->rounds++};
    worker *workers = NEW(worker, (size_t)jobs);
    self->working = jobs;
    self->seeds_taken = 0;
    self->spent_after_failure = 0;
    for (int i = 0; i < jobs; i++) {
        workers[i] = (worker){self, rng_next(&random)};
        workers[i].thread = g_thread_new("worker", work, &workers[i]);
    }
    while (self->working > 0) {
        supervise_workers(self, start);
        g_usleep(G_USEC_PER_SEC / 50);
    }
    for (int i = 0; i < jobs; i++)
        g_thread_join(workers[i].thread);
    clear_progress();
}
