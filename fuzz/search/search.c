/* This is the half of the search that is asked for a board. tell.c is the other. */
#include "search/search.h"

/* Most misread rules show by this side, and such boards are quick. */
enum { LARGEST_SMALL_SIDE = 8 };

/* One constructed board gets this effort at most: half a second, which reaches a leg of 250. */
enum { MOST_BUILDING_EFFORT = 128 };

/* A climb lasts this long, times an effort that its goal's time so far has earned. */
static const double climb_seconds = 0.03;
enum { MOST_CLIMBING_EFFORT = 32 };

/* This part of the climbs on a goal that is stuck start from another record, or from open water. */
static const double restart_share = 0.4;

/* An overrun has all but shown its bug, so the other strategies wait until it has stalled for this
 * long. */
static const double pressing_seconds = 3;

/* A board that reaches a number in fewer meals is quicker, and has room to raise it. So half of the
 * climbs take up to this part of a small loss off the score for each meal. */
static const double most_meal_cost = 0.2;

/* A sparse climb is this brief, and pays up to this much of its measure for each fish. */
static const double sparse_climb_seconds = 0.002, most_fish_cost = 3;
enum { CLIMBS_FOR_ONE_NOT_SPARSE = 32 };

static void charge_turn(search_memory *self, double seconds) {
    schedule_charge(&self->schedule, self->schedule.current, seconds);
}

/* Each doubling of effort is half as likely, so short and long runs get equal time. */
static int random_effort(int most, rng *random) {
    int effort = 1;
    while (effort < most && rng_one_in(random, 2))
        effort *= 2;
    return effort;
}

/* Returns a record's board, of the game or of a number, or else a recent board. */
static shark_board choose_parent(search_memory *self) {
    rng *random = &self->random;
    const records *best = &self->goals.best;
    int goal = rng_below(random, rng_one_in(random, 2) ? FIRST_NUMBER : goal_count(best));
    if (has_rare_record(best, goal))
        return best->boards[goal];
    if (self->pooled > 0)
        return self->pool[rng_next(random) % self->pooled % POOL_BOARDS];
    shark_board board;
    generate_mix(&board, ANY_SIDE, random);
    return board;
}

/* ---- These start a turn. */

/* A turn keeps to one kind and side. So each gets the same time, and quick ones the most boards. */
static void choose_random_boards(search_memory *self) {
    rng *random = &self->random;
    int small = rng_between(random, SHARK_MIN_SIDE + 1, LARGEST_SMALL_SIDE);
    const int sides[] = {small, small, small, random_side(random), SHARK_MAX_SIDE};
    self->side = sides[rng_below(random, sizeof sides / sizeof sides[0])];
    self->maker = rng_below(random, BOARD_MAKERS);
    /* A small drawing is no different from any other small board. */
    if (board_makers[self->maker] == generate_drawing)
        self->side = ANY_SIDE;
}

static void construct(search_memory *self) {
    rng *random = &self->random;
    int effort = random_effort(MOST_BUILDING_EFFORT, random);
    if (rng_one_in(random, 2))
        anneal_corridor(&self->last_find, rng_one_in(random, 3) ? SHARK_MAX_SIDE : ANY_SIDE, effort,
                        random);
    else
        anneal_fan(&self->last_find, effort, random);
    charge_turn(self, effort * seconds_an_effort);
    self->has_unchecked_find = true;
    self->schedule.seconds_left = turn_seconds;
}

static void start_climb(search_memory *self, int goal, const shark_board *board, double seconds) {
    self->schedule.seconds_left = seconds;
    charge_goal(&self->goals, goal, seconds);
    climb_start(&self->climb, goal, board, &self->random);
}

/* A goal that has stalled may be on the wrong hill, and so may an overrun that spoils nothing. */
static bool start_number_climb(search self) {
    search_memory *memory = self.memory;
    rng *random = &memory->random;
    int goal = choose_number(&memory->goals, random);
    if (goal == NO_GOAL)
        return false;
    const goal_effort *effort = &memory->goals.efforts[goal];
    bool is_overrun = memory->goals.best.at[goal].to_limit.stage == OVERRUN;
    bool is_stuck = is_overrun || effort->stalled > effort->climbed / 3;
    memory->schedule.is_free = is_overrun && effort->stalled < pressing_seconds;
    shark_board board = share_record(&memory->goals.best, self.shared, goal);
    bool restarts = is_stuck && rng_fraction(random) < restart_share;
    if (restarts && rng_one_in(random, 2))
        board = choose_parent(memory);
    else if (restarts)
        generate_fences(&board, SHARK_MAX_SIDE, random);
    double drawn = climb_seconds * random_effort(MOST_CLIMBING_EFFORT, random);
    start_climb(memory, goal, &board, fmin(drawn, climb_seconds + effort->climbed / 2));
    if (rng_one_in(random, 2))
        memory->climb.cost_of_meal = most_meal_cost * effort->small_loss * rng_fraction(random);
    return true;
}

/* The records of measures are crowded boards, on which a bound that a core works out from its count
 * of walls or fish is loose. So most climbs are sparse: they reach for a measure with few fish.
 * Half of those are on the leg, which is what such a bound is most often for. */
static bool start_measure_climb(search self) {
    search_memory *memory = self.memory;
    rng *random = &memory->random;
    int goal = choose_measure(&memory->goals, random);
    if (goal == NO_GOAL)
        return false;
    shark_board board;
    if (rng_one_in(random, CLIMBS_FOR_ONE_NOT_SPARSE)) {
        board = share_record(&memory->goals.best, self.shared, goal);
        start_climb(memory, goal, &board, climb_seconds);
        return true;
    }
    generate_fences(&board, memory->side, random);
    start_climb(memory, rng_one_in(random, 2) ? MEASURE_LEG : goal, &board, sparse_climb_seconds);
    memory->climb.bends_corridor = false;
    memory->climb.cost_of_fish = most_fish_cost * rng_fraction(random);
    return true;
}

/* Returns false if the next strategy has nothing to work on. */
static bool start_turn(search self) {
    search_memory *memory = self.memory;
    choose_random_boards(memory);
    switch (schedule_next_turn(&memory->schedule)) {
    case BYTE_MUTATIONS:
        return self.has_engine;
    case CONSTRUCTION:
        construct(memory);
        return true;
    case MEASURE_CLIMB:
        return start_measure_climb(self);
    case NUMBER_CLIMB:
        return self.readings && start_number_climb(self);
    case RARE_WALK:
        return self.readings && walk_start(&memory->walks, self.readings, &memory->random);
    default:
        return true;
    }
}

/* ---- These propose a board. */

static proposal random_board(search_memory *self, int enabled_sites) {
    board_maker *make = board_makers[self->maker];
    bool is_maze = make == generate_maze || make == generate_drawing;
    proposal next = {.from = is_maze ? AS_RANDOM_MAZE : AT_RANDOM, .enabled_sites = enabled_sites};
    make(&next.board, self->side, &self->random);
    return next;
}

static proposal mutation_of(search_memory *self, shark_board parent, int enabled_sites) {
    mutate_board(&parent, &self->random);
    return (proposal){parent, DERIVED, enabled_sites};
}

static proposal full_check(search_memory *self) {
    proposal next = self->side > LARGEST_SMALL_SIDE && rng_one_in(&self->random, 3)
                        ? mutation_of(self, choose_parent(self), EVERY_SITE)
                        : random_board(self, EVERY_SITE);
    next.without_trace = rng_one_in(&self->random, 4);
    return next;
}

/* The fast solver scores a measure, so the climb needs no run. It stops for one about half the
 * time, and at each record. */
static proposal climb_measure(search_memory *self) {
    climb *climbing = &self->climb;
    double to_beat = climb_to_beat(climbing, &self->goals.best);
    double seconds = 0;
    do
        seconds += climb_on_measure(climbing, &self->random);
    while (seconds < fmin(self->run_seconds, self->schedule.seconds_left) &&
           climbing->current.value <= to_beat);
    charge_turn(self, seconds);
    return (proposal){climbing->current.board, DERIVED, NO_SITE,
                      .is_record = climbing->current.value > to_beat};
}

static proposal climb_proposal(const search_memory *self, shark_board board, int enabled_sites) {
    int goal = self->climb.goal;
    return (proposal){board, DERIVED, enabled_sites,
                      goal >= FIRST_NUMBER && !self->goals.best.at[goal].traced};
}

static proposal climb_number(search_memory *self) {
    int goal = self->climb.goal;
    double seconds = 0;
    shark_board board =
        climb_propose(&self->climb, &self->goals.efforts[goal], &seconds, &self->random);
    charge_turn(self, seconds);
    return climb_proposal(self, board, site_of_goal(goal));
}

static proposal continue_turn(search self) {
    search_memory *memory = self.memory;
    switch (memory->schedule.current) {
    case RANDOM_BOARDS:
        return random_board(memory, NO_SITE);
    case FULL_CHECKS:
        return full_check(memory);
    case BYTE_MUTATIONS:
        return (proposal){.from = FROM_ENGINE};
    case BOARD_MUTATIONS:
        if (self.has_engine)
            return (proposal){.from = ENGINES_CHOICE, .enabled_sites = NO_SITE};
        return mutation_of(memory, choose_parent(memory), NO_SITE);
    case CONSTRUCTION:
        return mutation_of(memory, memory->last_find, EVERY_SITE);
    case MEASURE_CLIMB:
        return climb_measure(memory);
    case NUMBER_CLIMB:
        return climb_number(memory);
    default:
        return walk_propose(&memory->walks, self.readings, &memory->random);
    }
}

proposal search_ask(search self) {
    search_memory *memory = self.memory;
    proposal next;
    if (self.has_engine && in_deterministic_stage(memory) &&
        deterministic_proposal(memory->deterministic_boards, &next)) {
        memory->deterministic_boards++;
        return next;
    }
    /* A climb's best board, or a find, gets its full check before the next turn starts. */
    while (memory->schedule.seconds_left <= 0 && !memory->has_unchecked_find) {
        if (memory->climb.is_under_way) {
            memory->climb.is_under_way = false;
            return climb_proposal(memory, memory->climb.best.board, EVERY_SITE);
        }
        if (!start_turn(self))
            search_end_turn(memory);
    }
    next = memory->has_unchecked_find ? (proposal){memory->last_find, DERIVED, EVERY_SITE}
                                      : continue_turn(self);
    memory->has_unchecked_find = false;
    /* This makes a turn end even if none of its boards can be run. */
    charge_turn(memory, seconds_a_board_made);
    return next;
}

void search_end_turn(search_memory *self) {
    charge_turn(self, fmax(self->schedule.seconds_left, 0));
    self->climb.is_under_way = false;
}
