/* A thread for each job, each with its own runs of the program. */
#include "hunt/state.h"

#include "game/player.h"
#include "search/search.h"

/* Fresh runs check warm ones for this part of the time. */
static const double checking_share = 0.05;
/* The judged build's part of the time, once there is a watched one. */
static const double judged_share = 0.15;

enum { MOST_UNUSUAL = 600 };

typedef struct {
    hunt *owner;
    subject *tested;
    search *explorer;
    uint64_t news_read;
    double seconds;
} lane;

typedef struct {
    hunt *owner;
    rng random;
    lane judged, watched;
    uint32_t seed;
    double next_check;
} worker;

static void raise_to(dearest *most, double amount, const shark_board *board) {
    if (amount > most->amount || !most->board.side)
        *most = (dearest){amount, *board};
}

void hunt_count(hunt *self, const shark_board *board, const outcome *result) {
    self->tried++;
    raise_to(&self->slowest, result->cpu_seconds, board);
    raise_to(&self->largest, (double)result->memory_bytes, board);
}

/* Debug prints leave the answer readable, so they do not stop the search for a wrong one. */
static bool has_failure(const hunt *self) {
    return self->worst.kind > DEBUG_PRINTS || self->worst.kind == UNRUNNABLE;
}

static void take_result(hunt *self, const shark_board *board, const outcome *result) {
    bool suspicion = result->kind == TOO_SLOW && !result->full_time;
    if (result->kind == UNFINISHED || suspicion)
        g_array_prepend_vals(self->owed, board, 1);
    else if (result->kind >= PASSED)
        hunt_count(self, board, result);
    if (result->kind > DEBUG_PRINTS && !has_failure(self))
        self->afterthought = now() + CLAMP(30 * self->judge->allowed.shortest_seconds, 1.5, 4);
    bool simpler = result->kind == self->worst.kind && result->kind != PASSED &&
                   shark_board_compare(board, &self->worst_board) < 0;
    if (result->kind == UNRUNNABLE
            ? !has_failure(self)
            : has_failed(result) && (result->kind > self->worst.kind || simpler)) {
        self->worst = *result;
        self->worst_board = *board;
    }
}

/* Every failure is confirmed in a fresh process. This is the check on warm runs that pass. */
static void check_afresh(worker *self, const shark_board *board, terms asked, outcome *result) {
    double start = now();
    outcome fresh;
    asked.fresh = true;
    subject_ask(self->judged.tested, SINGLE(*board), asked, &fresh);
    if (has_failed(&fresh) && fresh.kind != TOO_SLOW) {
        *result = fresh;
        self->owner->warm_misleads = true;
    }
    self->next_check = now() + (now() - start) / checking_share;
    self->seed = (uint32_t)rng_next(&self->random) | 1;
}

/* Returns whether the search may go on. */
static bool try_board(worker *self, const shark_board *board) {
    hunt *owner = self->owner;
    g_mutex_lock(&owner->lock);
    /* Nothing that a long run could show outranks a failure already in hand. */
    double glance = subject_short_limit(owner->judge);
    terms asked = {has_failure(owner) ? glance : MAX(owner->first_limit, glance),
                   .seed = self->seed};
    g_mutex_unlock(&owner->lock);
    outcome result;
    subject_ask(self->judged.tested, SINGLE(*board), asked, &result);
    if (result.kind == PASSED && !result.fresh && now() > self->next_check)
        check_afresh(self, board, asked, &result);

    g_mutex_lock(&owner->lock);
    take_result(owner, board, &result);
    bool going =
        !has_failure(owner) && !interrupted() && (owner->deadline == 0 || now() < owner->deadline);
    g_mutex_unlock(&owner->lock);
    return going;
}

static int show_judged(const shark_board *board, int focus, void *context) {
    (void)focus;
    worker *self = context;
    self->judged.explorer->stop = !try_board(self, board);
    return 0;
}

/* Another compiler's build proves nothing, so the judged one decides what it fails on. */
static int show_watched(const shark_board *board, int focus, void *context) {
    worker *self = context;
    hunt *owner = self->owner;
    program_numbers(self->watched.tested)->focus = focus;
    search *explorer = self->watched.explorer;
    outcome result;
    subject_ask(self->watched.tested, SINGLE(*board), (terms){.seconds = owner->first_limit},
                &result);
    explorer->watching.site_count = MIN(program_numbers(self->watched.tested)->count, MOST_SITES);
    g_mutex_lock(&owner->lock);
    owner->tried += result.kind >= PASSED;
    explorer->stop = has_failure(owner) || interrupted() || now() > owner->deadline;
    g_mutex_unlock(&owner->lock);
    if (result.kind != PASSED && result.kind != DEBUG_PRINTS && !try_board(self, board))
        explorer->stop = true;
    shark_trace trace;
    player_solve(board, &trace);
    return trace.count;
}

static void open_lane(worker *self, lane *next, subject *tested, bool watched) {
    *next = (lane){self->owner, tested, g_new0(search, 1)};
    search_start(next->explorer,
                 (audience){watched ? show_watched : show_judged, self,
                            watched ? program_numbers(tested)->sites : NULL, 0, false,
                            &self->owner->finds, now},
                 rng_next(&self->random));
}

static void adopt(lane *into, const shark_board *board, bool show) {
    game_facts game;
    measure_game(board, &game);
    if (show)
        search_show(into->explorer, board, EVERY_SITE, HEARD_OF);
    search_adopt(into->explorer, board, &game, HEARD_OF);
    g_mutex_lock(&into->owner->lock);
    records_offer(&into->owner->reached, board, game.values);
    g_mutex_unlock(&into->owner->lock);
}

static void open_watched_lane(worker *self) {
    hunt *owner = self->owner;
    subject *tested = program_subject(owner->solution, WATCHED, NULL);
    if (!tested)
        return;
    open_lane(self, &self->watched, tested, true);
    self->judged.seconds = 0;
    /* The workers share the corpus out, and hear of each other's records. */
    for (guint i = 0; i < owner->corpus->len; i++)
        adopt(&self->watched, board_in(owner->corpus->pdata[i]), false);
    for (guint i;
         !self->watched.explorer->stop && (i = owner->watched_boards++) < owner->corpus->len;)
        search_show(self->watched.explorer, board_in(owner->corpus->pdata[i]), EVERY_SITE, DERIVED);
}

static void explore(worker *self) {
    for (guint i = 0; i < self->owner->corpus->len; i++)
        adopt(&self->judged, board_in(self->owner->corpus->pdata[i]), false);
    for (lane *next = &self->judged; !next->explorer->stop;) {
        if (self->owner->watchable && !self->watched.tested)
            open_watched_lane(self);
        next = self->watched.tested && self->watched.seconds * judged_share <=
                                           self->judged.seconds * (1 - judged_share)
                   ? &self->watched
                   : &self->judged;
        double start = now();
        for (shark_board board;
             !next->explorer->stop &&
             news_next(&self->owner->finds, next->explorer, &next->news_read, &board);)
            adopt(next, &board, true);
        search_burst(next->explorer);
        next->seconds += now() - start;
    }
}

static bool take_owed(hunt *self, shark_board *board) {
    g_mutex_lock(&self->lock);
    bool settled = self->worst.kind == WRONG_ANSWER || self->worst.kind == UNRUNNABLE ||
                   (has_failure(self) && now() > self->afterthought) || interrupted();
    bool taken = !settled && self->owed->len > 0;
    if (taken) {
        *board = g_array_index(self->owed, shark_board, self->owed->len - 1);
        g_array_set_size(self->owed, self->owed->len - 1);
        records_try(&self->reached, board);
    } else if (self->deadline == 0 && !has_failure(self)) {
        self->deadline = now() + self->plan->seconds;
    }
    g_mutex_unlock(&self->lock);
    return taken;
}

static void close_lane(lane *done) {
    const peaks *best = done->explorer ? &done->explorer->best : NULL;
    for (int goal = 0; best && goal < best->count; goal++) {
        GArray *unusual = done->owner->unusual;
        g_mutex_lock(&done->owner->lock);
        if (goal < FIRST_NUMBER && best->heights[goal] != UNSEEN)
            records_try(&done->owner->reached, &best->at[goal].board);
        bool repeat = goal > 0 && best->at[goal].serial == best->at[goal - 1].serial;
        if (!peak_is_ceiling(best, goal) && !repeat && unusual->len < MOST_UNUSUAL)
            g_array_append_val(unusual, best->at[goal].board);
        g_mutex_unlock(&done->owner->lock);
    }
    subject_free(done->tested);
    g_free(done->explorer);
}

static gpointer work(gpointer data) {
    worker *self = data;
    hunt *owner = self->owner;
    open_lane(self, &self->judged, program_subject(owner->solution, AS_JUDGED, NULL), false);
    self->seed = (uint32_t)rng_next(&self->random) | 1;
    for (shark_board board; take_owed(owner, &board);)
        try_board(self, &board);
    g_mutex_lock(&owner->lock);
    bool going = !has_failure(owner) && !interrupted() && now() < owner->deadline;
    g_mutex_unlock(&owner->lock);
    if (going)
        explore(self);
    close_lane(&self->judged);
    close_lane(&self->watched);
    self->owner->working--;
    return NULL;
}

static gpointer build_watched(gpointer data) {
    hunt *self = data;
    g_autoptr(subject) built = program_subject(self->solution, WATCHED, NULL);
    self->watchable = built != NULL;
    return NULL;
}

static void watch_over(hunt *self, double start) {
    g_mutex_lock(&self->lock);
    /* The build takes seconds, which only a hunt that gets this far and goes on repays. */
    if (!self->watching && self->deadline > now() + 2 && !has_failure(self) &&
        program_is_native(self->solution) && program_has_warm_runner(self->solution))
        self->watching = g_thread_new("watched build", build_watched, self);
    if (progress_is_due()) {
        g_autofree char *tried = grouped(self->tried);
        g_autofree char *best = headline_records(&self->reached);
        if (self->deadline == 0)
            show_progress("the corpus: %u of %u boards left", self->owed->len, self->corpus->len);
        else
            show_progress("%.0fs left, %s boards, %.0f/s | %s", MAX(0, self->deadline - now()),
                          tried, (double)self->tried / (now() - start), best);
    }
    g_mutex_unlock(&self->lock);
}

void hunt_search(hunt *self) {
    int jobs = self->plan->jobs;
    double start = now();
    rng random = {self->plan->seed + self->rounds++};
    g_autofree worker *workers = g_new0(worker, (size_t)jobs);
    g_autofree GThread **threads = g_new(GThread *, (size_t)jobs);
    self->working = jobs;
    self->watched_boards = 0;
    for (int i = 0; i < jobs; i++) {
        workers[i] = (worker){self, {rng_next(&random)}};
        threads[i] = g_thread_new("worker", work, &workers[i]);
    }
    for (; self->working > 0; g_usleep(G_USEC_PER_SEC / 50))
        watch_over(self, start);
    for (int i = 0; i < jobs; i++)
        g_thread_join(threads[i]);
    clear_progress();
}
