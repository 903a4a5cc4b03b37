/* A thread for each job, each with its own runs of the program and its own search. */
#include "hunt/state.h"

#include "report/summary.h"
#include "search/goals.h"
#include "search/search.h"

/* Fresh runs check warm ones for this part of the time. */
static const double checking_share = 0.05;

/* Instrumenting takes about this long, which a shorter hunt would not repay. */
static const double least_seconds_to_instrument = 1;

enum { MOST_UNUSUAL = 600 };

typedef struct {
    hunt *owner;
    int number;
    subject *judged, *instrumented;
    search_state *state;
    uint32_t seed; /* of the program's hashes */
    double next_check;
} worker;

static void draw_seed(worker *self) {
    self->seed = (uint32_t)rng_next(&self->state->random) | 1;
}

static bool may_search(hunt *self) {
    g_mutex_lock(&self->lock);
    bool has_time = self->deadline == 0 || now() < self->deadline;
    bool may = has_time && !has_failure(self) && !interrupted();
    g_mutex_unlock(&self->lock);
    return may;
}

/* Every failure is confirmed in a fresh process. This is the check on warm runs that pass. Returns
 * whether the fresh run failed. */
static bool check_afresh(worker *self, const shark_board *board, outcome *result) {
    double start = now();
    outcome fresh;
    subject_run(self->judged, SINGLE(*board), (run_options){.fresh = true, .seed = self->seed},
                &fresh);
    self->next_check = now() + (now() - start) / checking_share;
    draw_seed(self);
    if (has_failed(&fresh))
        *result = fresh;
    return has_failed(&fresh);
}

static void judge_board(worker *self, const shark_board *board) {
    hunt *owner = self->owner;
    double glance = subject_short_limit(self->judged);
    g_mutex_lock(&owner->lock);
    /* Nothing that a long run could show outranks a failure already in hand. */
    double seconds = has_failure(owner) ? glance : MAX(owner->first_limit, glance);
    g_mutex_unlock(&owner->lock);

    outcome result;
    subject_run(self->judged, SINGLE(*board), (run_options){seconds, .seed = self->seed}, &result);
    bool due = result.kind == PASSED && !result.fresh && now() > self->next_check;
    bool misled = due && check_afresh(self, board, &result);

    g_mutex_lock(&owner->lock);
    owner->warm_misleads |= misled;
    take_result(owner, board, &result);
    g_mutex_unlock(&owner->lock);
}

static int run_judged(const shark_board *board, void *context) {
    worker *self = context;
    judge_board(self, board);
    return may_search(self->owner) ? 0 : STOP_SEARCHING;
}

/* Another compiler's build proves nothing, so the judged one decides what it fails on. */
static int run_instrumented(const shark_board *board, void *context) {
    worker *self = context;
    hunt *owner = self->owner;
    /* A program has only the one way of being called. */
    program_readings(self->instrumented)->without_trace = false;
    outcome result;
    subject_run(self->instrumented, SINGLE(*board), (run_options){owner->first_limit}, &result);
    if (result.kind == PASSED || result.kind == DEBUG_PRINTS) {
        g_mutex_lock(&owner->lock);
        owner->tried++;
        g_mutex_unlock(&owner->lock);
    } else {
        judge_board(self, board);
    }
    return may_search(owner) ? result.meals : STOP_SEARCHING;
}

static searcher searcher_of(worker *self, searcher_kind kind) {
    bool instrumented = kind == INSTRUMENTED_PROGRAM;
    return (searcher){.state = self->state,
                      .kind = kind,
                      .id = self->number * SEARCHER_KINDS + (int)kind,
                      .run = instrumented ? run_instrumented : run_judged,
                      .context = self,
                      .readings = instrumented ? program_readings(self->instrumented) : NULL,
                      .finds = &self->owner->finds,
                      .clock = now};
}

/* The workers share the corpus out, and pass each other the boards that set records. */
static void run_seeds(worker *self, searcher *instrumented) {
    const GPtrArray *corpus = self->owner->corpus;
    while (!instrumented->stopped) {
        guint next = self->owner->seeds_taken++;
        if (next >= corpus->len)
            return;
        searcher_run(instrumented, board_in(corpus->pdata[next]), EVERY_SITE, DERIVED);
    }
}

static void share_game_records(worker *self) {
    const records *own = &self->state->best;
    records *all = self->owner->reached;
    g_mutex_lock(&self->owner->lock);
    for (int goal = 0; goal < FIRST_NUMBER; goal++)
        if (own->at[goal].value > all->at[goal].value)
            records_offer_board(all, &own->boards[goal]);
    g_mutex_unlock(&self->owner->lock);
}

static void run_search(worker *self) {
    hunt *owner = self->owner;
    for (guint i = 0; i < owner->corpus->len; i++)
        search_adopt(self->state, board_in(owner->corpus->pdata[i]));
    self->state->offers_reviewed = self->state->best.offers; /* every worker has those */
    searcher judged = searcher_of(self, PLAIN_PROGRAM);
    searcher instrumented = {0};
    double judged_lead = 0; /* in seconds, over its share */
    while (!judged.stopped && !instrumented.stopped && may_search(owner)) {
        if (owner->is_instrumented && !self->instrumented) {
            self->instrumented = program_subject(owner->solution, INSTRUMENTED, NULL);
            if (self->instrumented) {
                instrumented = searcher_of(self, INSTRUMENTED_PROGRAM);
                run_seeds(self, &instrumented);
            }
        }
        bool is_judged_turn = !self->instrumented || judged_lead <= 0;
        double start = now();
        search_burst(is_judged_turn ? &judged : &instrumented);
        if (self->instrumented)
            judged_lead += (now() - start) * (is_judged_turn ? 1 - judged_share : -judged_share);
        share_game_records(self);
    }
}

static bool take_pending(hunt *self, shark_board *board) {
    g_mutex_lock(&self->lock);
    bool is_decided = self->worst.kind == WRONG_ANSWER || self->worst.kind == UNRUNNABLE ||
                      (has_failure(self) && now() > self->look_until) || interrupted();
    bool taken = !is_decided && self->pending->len > 0;
    if (taken) {
        *board = g_array_index(self->pending, shark_board, self->pending->len - 1);
        g_array_set_size(self->pending, self->pending->len - 1);
        records_offer_board(self->reached, board);
    } else if (self->deadline == 0 && !has_failure(self)) {
        self->deadline = now() + self->plan->seconds;
    }
    g_mutex_unlock(&self->lock);
    return taken;
}

static void keep_unusual_boards(worker *self) {
    const records *best = &self->state->best;
    GArray *unusual = self->owner->unusual;
    g_mutex_lock(&self->owner->lock);
    for (int goal = 0; goal < goal_count(best) && unusual->len < MOST_UNUSUAL; goal++) {
        bool is_repeat = goal > 0 && best->at[goal].offer == best->at[goal - 1].offer;
        if (has_rare_record(best, goal) && !is_repeat)
            g_array_append_val(unusual, best->boards[goal]);
    }
    g_mutex_unlock(&self->owner->lock);
}

static gpointer work(gpointer data) {
    worker *self = data;
    hunt *owner = self->owner;
    self->judged = program_subject(owner->solution, AS_JUDGED, NULL);
    draw_seed(self);
    shark_board board;
    while (take_pending(owner, &board))
        judge_board(self, &board);
    if (may_search(owner))
        run_search(self);
    keep_unusual_boards(self);
    subject_free(self->judged);
    subject_free(self->instrumented);
    g_free(self->state);
    owner->working--;
    return NULL;
}

static gpointer instrument(gpointer data) {
    hunt *self = data;
    g_autoptr(GError) problem = NULL;
    g_autoptr(subject) built = program_subject(self->solution, INSTRUMENTED, &problem);
    self->is_instrumented = built != NULL;
    if (problem && !self->closing)
        note_limitation("the search is weaker than usual: it cannot follow the program's own "
                        "numbers, since clang cannot build it:\n%.500s",
                        problem->message);
    return NULL;
}

static void look_in(hunt *self, double start) {
    g_mutex_lock(&self->lock);
    bool is_searching = self->deadline > 0 && !has_failure(self);
    if (is_searching && !self->instrumenting &&
        self->plan->seconds >= least_seconds_to_instrument && program_is_native(self->solution) &&
        program_has_warm_runner(self->solution))
        self->instrumenting = g_thread_new("instrumenting", instrument, self);
    if (progress_is_due()) {
        g_autofree char *tried = grouped(self->tried);
        g_autofree char *best = headline_records(self->reached);
        if (self->deadline == 0)
            show_progress("the corpus: %u of %u boards left", self->pending->len,
                          self->corpus->len);
        else
            show_progress("%.0fs left, %s boards, %.0f/s | %s", MAX(0, self->deadline - now()),
                          tried, (double)self->tried / (now() - start), best);
    }
    g_mutex_unlock(&self->lock);
}

void run_workers(hunt *self) {
    int jobs = self->plan->jobs;
    double start = now();
    rng random = {self->plan->seed + self->rounds++};
    g_autofree worker *workers = g_new0(worker, (size_t)jobs);
    g_autofree GThread **threads = g_new(GThread *, (size_t)jobs);
    self->working = jobs;
    self->seeds_taken = 0;
    for (int i = 0; i < jobs; i++) {
        workers[i] = (worker){self, i, .state = g_new0(search_state, 1)};
        workers[i].state->random.state = rng_next(&random);
        threads[i] = g_thread_new("worker", work, &workers[i]);
    }
    while (self->working > 0) {
        look_in(self, start);
        g_usleep(G_USEC_PER_SEC / 50);
    }
    for (int i = 0; i < jobs; i++)
        g_thread_join(threads[i]);
    clear_progress();
}
