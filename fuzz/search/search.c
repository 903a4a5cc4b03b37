#include "search/search.h"

#include "search/moves.h"
#include "search/mutator.h"

enum {
    MOST_BUILDING_EFFORT = 128,
    MOST_CLIMBING_EFFORT = 32,
    RELATIVES = 16,
    LARGEST_SMALL_SIDE = 8
};

static const double burst_seconds = 0.01, longest_climb = 1, seconds_a_board = 2e-5;

void search_start(search *self, audience watching, uint64_t seed) {
    self->watching = watching;
    self->random.state = seed;
    if (self->best.count == 0)
        peaks_start(&self->best);
}

double search_time(const search *self) {
    return self->watching.clock ? self->watching.clock() : (double)self->boards * seconds_a_board;
}

int search_show(search *self, const shark_board *board, int focus, origin from) {
    const audience *watching = &self->watching;
    self->boards++;
    if (!watching->show || self->stop)
        return 0;
    /* A subject is several times slower with every site awake. */
    if (rng_one_in(&self->random, focus == NO_SITE ? 16 : 64))
        focus = EVERY_SITE;
    int meals = watching->show(board, focus, watching->context);
    if (focus == EVERY_SITE)
        peaks_offer_numbers(&self->best, board, watching->sites, watching->site_count, meals, from);
    return meals;
}

void search_adopt(search *self, const shark_board *board, const game_facts *game, origin from) {
    self->pool[self->pooled++ % POOL_BOARDS] = *board;
    peaks_offer_measures(&self->best, board, game->values, from);
}

static void show_and_measure(search *self, const shark_board *board, int focus) {
    game_facts game;
    measure_game(board, &game);
    search_show(self, board, focus, DERIVED);
    peaks_offer_measures(&self->best, board, game.values, DERIVED);
}

static void choose_parent(search *self, shark_board *board) {
    rng *random = &self->random;
    for (int tries = rng_one_in(random, 2) ? 20 : 0; tries > 0; tries--) {
        int goal = rng_below(random, rng_one_in(random, 2) ? FIRST_NUMBER : self->best.count);
        if (!peak_is_ceiling(&self->best, goal)) {
            *board = self->best.at[goal].board;
            return;
        }
    }
    if (self->pooled > 0)
        *board = self->pool[rng_next(random) % self->pooled % POOL_BOARDS];
    else
        fresh_mix(board, ANY_SIDE, random);
}

/* Each burst keeps to one kind of board. So each kind gets the same time, and the cheap kinds
 * the most boards. */
static void vary(search *self, bool small) {
    static board_maker *const makers[] = {fresh_mix,   fresh_mix,   fresh_scatter, fresh_maze,
                                          fresh_feast, fresh_feast, NULL,          NULL};
    rng *random = &self->random;
    board_maker *make = makers[rng_below(random, small ? 5 : 8)];
    int side =
        small ? rng_between(random, SHARK_MIN_SIDE + 1, LARGEST_SMALL_SIDE) : random_side(random);
    shark_board board;
    double end = search_time(self) + burst_seconds / 4;
    while (search_time(self) < end && !self->stop) {
        if (make) {
            make(&board, side, random);
            search_show(self, &board, NO_SITE, UNRELATED);
        } else {
            choose_parent(self, &board);
            mutate_board(&board, random);
            show_and_measure(self, &board, NO_SITE);
        }
    }
}

/* Each doubling of effort is half as likely, so short and long runs get equal time. */
static int random_effort(int most, rng *random) {
    int effort = 1;
    while (effort < most && rng_one_in(random, 2))
        effort *= 2;
    return effort;
}

/* Shapes that no chain of small edits reaches. */
static void build(search *self) {
    rng *random = &self->random;
    int effort = random_effort(MOST_BUILDING_EFFORT, random);
    shark_board built;
    if (rng_below(random, 5) < 3)
        anneal_corridor(&built, rng_one_in(random, 3) ? SHARK_MAX_SIDE : ANY_SIDE, effort, random);
    else
        anneal_fan(&built, effort, random);
    self->boards += (uint64_t)effort * 100;
    self->pool[self->pooled++ % POOL_BOARDS] = built;
    show_and_measure(self, &built, EVERY_SITE);
    for (int i = self->watching.quick ? RELATIVES : 2; i > 0; i--) {
        shark_board relative = built;
        mutate_board(&relative, random);
        show_and_measure(self, &relative, EVERY_SITE);
    }
}

static void climb(search *self, int goal) {
    rng *random = &self->random;
    if (goal < 0) {
        vary(self, false);
        return;
    }
    peak *top = &self->best.at[goal];
    shark_board board = top->board;
    double seconds = burst_seconds * random_effort(MOST_CLIMBING_EFFORT, random);
    /* A peak that has stalled may be on the wrong hill, and catching up takes time. */
    if (top->stalled > top->climbed / 3 && rng_one_in(random, 4)) {
        choose_parent(self, &board);
        seconds = fmax(seconds, fmin(top->climbed / 4, longest_climb));
    }
    peaks_charge(&self->best, goal, seconds);
    search_climb(self, goal, &board, seconds);
    show_and_measure(self, &board, EVERY_SITE);
}

static void post_records(search *self) {
    enum { REMEMBERED = 256 };
    uint64_t posted[REMEMBERED] = {0};
    for (int goal = 0; self->watching.finds && goal < self->best.count; goal++) {
        peak *top = &self->best.at[goal];
        if (self->best.heights[goal] == UNSEEN || !top->unsent)
            continue;
        top->unsent = false;
        if (posted[top->serial % REMEMBERED] != top->serial)
            news_post(self->watching.finds, &top->board, self);
        posted[top->serial % REMEMBERED] = top->serial;
    }
}

static strategy most_overdue(const search *self) {
    static const double shares[][STRATEGIES] = {
        {0, 0, 1, 1, 0},     /* no subject */
        {62, 22, 7, 9, 0},   /* no numbers */
        {6, 21, 14, 12, 47}, /* a core */
        {16, 14, 6, 4, 60},  /* a watched program, whose runs are dear */
    };
    const audience *watching = &self->watching;
    const double *share = shares[!watching->show         ? 0
                                 : !watching->site_count ? 1
                                                         : 3 - watching->quick];
    strategy chosen = BUILD;
    for (strategy each = 0; each < STRATEGIES; each++)
        if (share[each] > 0 &&
            self->seconds[each] / share[each] < self->seconds[chosen] / share[chosen])
            chosen = each;
    return chosen;
}

void search_burst(search *self) {
    double start = search_time(self);
    strategy chosen = most_overdue(self);
    if (chosen <= VARY)
        vary(self, chosen == VARY_SMALL);
    else if (chosen == BUILD)
        build(self);
    else if (chosen == CLIMB_MEASURE)
        climb(self, peaks_choose_measure(&self->best, &self->random));
    else
        climb(self, peaks_choose_number(&self->best, self->watching.sites, &self->random));
    self->seconds[chosen] += search_time(self) - start;
    post_records(self);
}
