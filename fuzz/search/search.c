#include "search/search.h"

#include "search/climb.h"
#include "search/goals.h"
#include "search/moves.h"
#include "search/mutator.h"
#include "search/tables.h"

static void add_to_pool(search_state *state, const shark_board *board) {
    state->pool[state->pooled++ % POOL_BOARDS] = *board;
}

void search_adopt(search_state *state, const shark_board *board) {
    add_to_pool(state, board);
    records_offer_board(&state->best, board);
}

static void run_and_measure(searcher *self, const shark_board *board, int focus) {
    searcher_run(self, board, focus, DERIVED);
    records_offer_board(&self->state->best, board);
}

/* A record's board, of the game or of a number, or else a recent board. */
static shark_board choose_parent(search_state *state) {
    rng *random = &state->random;
    weighted_choice choice = choice_start();
    if (rng_one_in(random, 2)) {
        int goals = rng_one_in(random, 2) ? FIRST_NUMBER : goal_count(&state->best);
        for (int goal = 0; goal < goals; goal++)
            if (has_rare_record(&state->best, goal))
                choice_offer(&choice, goal, 1, random);
    }
    if (choice.chosen != NO_GOAL)
        return state->best.boards[choice.chosen];
    if (state->pooled > 0)
        return state->pool[rng_next(random) % state->pooled % POOL_BOARDS];
    shark_board board;
    generate_mix(&board, ANY_SIDE, random);
    return board;
}

/* A burst keeps to one kind and side. So each gets the same time, and quick ones the most
 * boards. */
static void try_random_boards(searcher *self, int side) {
    rng *random = &self->state->random;
    board_maker *make = choose_maker(random);
    double end = searcher_time(self) + burst_seconds / 2;
    while (searcher_time(self) < end && !self->stopped) {
        shark_board board;
        make(&board, side, random);
        searcher_run(self, &board, NO_SITE, UNRELATED);
    }
}

static void try_mutants(searcher *self) {
    double end = searcher_time(self) + burst_seconds / 2;
    while (searcher_time(self) < end && !self->stopped) {
        shark_board board = choose_parent(self->state);
        mutate_board(&board, &self->state->random);
        run_and_measure(self, &board, NO_SITE);
    }
}

/* Each doubling of effort is half as likely, so short and long runs get equal time. */
static int random_effort(int most, rng *random) {
    int effort = 1;
    while (effort < most && rng_one_in(random, 2))
        effort *= 2;
    return effort;
}

static void construct(searcher *self) {
    rng *random = &self->state->random;
    int effort = random_effort(MOST_BUILDING_EFFORT, random);
    shark_board built;
    if (rng_fraction(random) < corridor_share || !is_on(USE_FANS))
        anneal_corridor(&built, rng_one_in(random, 3) ? SHARK_MAX_SIDE : ANY_SIDE, effort, random);
    else
        anneal_fan(&built, effort, random);
    self->boards += (uint64_t)(effort * seconds_an_effort / seconds_a_board);
    add_to_pool(self->state, &built);
    run_and_measure(self, &built, EVERY_SITE);

    bool of_core = self->kind != PLAIN_PROGRAM && self->kind != INSTRUMENTED_PROGRAM;
    for (int left = of_core ? RELATIVES_OF_A_CORE : RELATIVES_OF_A_PROGRAM; left > 0; left--) {
        shark_board relative = built;
        mutate_board(&relative, random);
        run_and_measure(self, &relative, EVERY_SITE);
    }
}

static void climb_from_record(searcher *self, int goal) {
    search_state *state = self->state;
    rng *random = &state->random;
    if (goal == NO_GOAL) {
        try_mutants(self);
        return;
    }
    const goal_effort *effort = &state->efforts[goal];
    shark_board board = state->best.boards[goal];
    if (effort->stalled > effort->climbed * stalled_share && rng_one_in(random, RESTART_ODDS))
        board = choose_parent(state);
    double earned = effort->climbed * most_share_of_a_climb * rng_fraction(random);
    double seconds = burst_seconds * random_effort(MOST_CLIMBING_EFFORT, random);
    seconds = fmax(seconds, fmin(earned, longest_climb_seconds));
    charge_goal(state, goal, seconds);
    climb(self, goal, &board, seconds);
    if (goal >= FIRST_NUMBER)
        searcher_run_for(self, &board, goal, EVERY_SITE);
    else
        searcher_run(self, &board, EVERY_SITE, DERIVED);
    records_offer_board(&state->best, &board);
}

static void note_rise(goal_effort *effort, double value) {
    if (fabs(value - effort->stalled_at) < least_progress * effort->small_loss)
        return;
    effort->stalled = 0;
    effort->stalled_at = value;
}

static bool has_risen_notably(goal_effort *effort, double value) {
    double least_rise = notable_rise * fabs(effort->noted_value);
    if (effort->noted && value <= effort->noted_value + least_rise)
        return false;
    effort->noted = true;
    effort->noted_value = value;
    return true;
}

/* Goes through the records that were set since the last review. */
static void review_records(searcher *self, origin from) {
    search_state *state = self->state;
    bool discovered = false;
    for (int goal = 0; goal < goal_count(&state->best); goal++) {
        const record *best = &state->best.at[goal];
        if (best->offer <= state->offers_reviewed)
            continue;
        note_rise(&state->efforts[goal], best->value);
        discovered |= has_risen_notably(&state->efforts[goal], best->value);
        if (from != IMPORTED)
            finds_post(self->finds, &state->best.boards[goal], self->id);
    }
    state->offers_reviewed = state->best.offers;
    if (discovered && from != IMPORTED)
        state->discoveries++;
}

/* Every build runs every find, so the sanitizers see all that is new. */
static void import_finds(searcher *self) {
    search_state *state = self->state;
    review_records(self, DERIVED);
    shark_board board;
    while (finds_next(self->finds, ANY_READER, &state->finds_position, &board))
        search_adopt(state, &board);
    /* With every site enabled a slow core takes seconds over the seeds, and climbs need not
     * wait. */
    double end = searcher_time(self) + (self->readings ? burst_seconds : longest_climb_seconds);
    while (!self->stopped && searcher_time(self) < end &&
           finds_next(self->finds, self->id, &self->finds_position, &board))
        searcher_run(self, &board, EVERY_SITE, IMPORTED);
    review_records(self, IMPORTED);
}

static double share_of(const searcher *self, strategy which) {
    double share = strategy_shares[self->kind][which];
    if (which != EXPLORE_TABLES)
        return share;
    if (!is_on(USE_TABLES))
        return 0;
    double patience = table_patience_seconds + self->seconds[which] / 2;
    return self->state->seconds_without_entry > patience ? share * exhausted_table_share : share;
}

static strategy most_overdue(const searcher *self) {
    strategy chosen = CONSTRUCT;
    for (strategy each = 0; each < STRATEGIES; each++)
        if (share_of(self, each) > 0 && self->due[each] < self->due[chosen])
            chosen = each;
    return chosen;
}

static void follow(searcher *self, strategy which) {
    rng *random = &self->state->random;
    switch (which) {
    case SMALL_BOARDS:
        try_random_boards(self, rng_between(random, SHARK_MIN_SIDE + 1, LARGEST_SMALL_SIDE));
        break;
    case RANDOM_BOARDS:
        try_random_boards(self, random_side(random));
        break;
    case LARGEST_BOARDS:
        try_random_boards(self, SHARK_MAX_SIDE);
        break;
    case MUTATE:
        try_mutants(self);
        break;
    case CONSTRUCT:
        construct(self);
        break;
    case CLIMB_MEASURE:
        climb_from_record(self, choose_measure(self->state));
        break;
    case CLIMB_NUMBER:
        climb_from_record(self, choose_number(self->state));
        break;
    default:
        explore_tables(self, burst_seconds);
    }
}

void search_burst(searcher *self) {
    import_finds(self);
    strategy chosen = most_overdue(self);
    double start = searcher_time(self);
    follow(self, chosen);
    /* One slow call, such as that which builds a table, must not starve a strategy. */
    double seconds = fmin(searcher_time(self) - start, longest_climb_seconds);
    self->due[chosen] += fmax(seconds, burst_seconds / 2) / share_of(self, chosen);
    self->seconds[chosen] += seconds;
    review_records(self, DERIVED);
}
