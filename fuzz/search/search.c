#include "search/search.h"

/* Each strategy gets this share of the time, in per cent. */
static const double shares[STRATEGIES] = {22, 8, 3, 5, 3, 43, 16};

/* A turn is short enough to share time by, and long enough that choosing costs nothing. */
static const double turn_seconds = 0.005;

/* Most misread rules show by this side, and such boards are quick. */
enum { LARGEST_SMALL_SIDE = 8 };

/* One constructed board gets this effort at most: half a second, which reaches a leg of 250. */
enum { MOST_BUILDING_EFFORT = 128 };

/* A climb lasts this many turns at most, unless its goal has earned more. */
enum { MOST_CLIMBING_EFFORT = 64 };

/* A board that reaches a count in fewer meals has room to raise it, so half of the climbs take up
 * to this part of a small loss off the score for each meal. */
static const double most_meal_cost = 0.2;

/* One slow call, such as that which builds a table, must not starve a strategy. */
static const double longest_turn_seconds = 1;

static void charge_turn(search_memory *self, double seconds) {
    seconds = fmin(seconds, longest_turn_seconds);
    double share = shares[self->strategy];
    if (self->strategy == TABLE_WALK)
        share *= tables_spend(&self->tables, seconds);
    self->seconds_left -= seconds;
    self->due[self->strategy] += seconds / share;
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
}

static void construct(search_memory *self) {
    rng *random = &self->random;
    int effort = random_effort(MOST_BUILDING_EFFORT, random);
    if (rng_one_in(random, 2))
        anneal_corridor(&self->constructed, rng_one_in(random, 3) ? SHARK_MAX_SIDE : ANY_SIDE,
                        effort, random);
    else
        anneal_fan(&self->constructed, effort, random);
    charge_turn(self, effort * seconds_an_effort);
    self->seconds_left = turn_seconds;
}

/* A high record needs slow cooling to beat, so a climb may take a part of its goal's time so far.
 * One that has stalled may be on the wrong hill, so some climbs then start from another board. */
static void start_climb(search self, int goal) {
    search_memory *memory = self.memory;
    rng *random = &memory->random;
    const goal_effort *effort = &memory->goals.efforts[goal];
    shark_board board = best_known_board(&memory->goals.best, self.shared, goal);
    if (effort->stalled > effort->climbed / 3 && rng_one_in(random, 4))
        board = choose_parent(memory);
    double earned = fmin(effort->climbed * rng_fraction(random) / 2, longest_turn_seconds);
    memory->seconds_left =
        fmax(2 * turn_seconds * random_effort(MOST_CLIMBING_EFFORT / 2, random), earned);
    charge_goal(&memory->goals, goal, memory->seconds_left);
    climb_start(&memory->climb, goal, &board, memory->seconds_left, random);
    if (rng_one_in(random, 2))
        memory->climb.cost_of_meal = most_meal_cost * effort->small_loss * rng_fraction(random);
}

/* Returns false if that strategy has nothing to work on. */
static bool start_turn(search self) {
    search_memory *memory = self.memory;
    memory->seconds_left = turn_seconds;
    choose_random_boards(memory);
    int goal = NO_GOAL;
    switch (memory->strategy) {
    case CONSTRUCTION:
        construct(memory);
        return true;
    case TABLE_WALK:
        return self.readings && tables_choose(&memory->tables, self.readings, &memory->random);
    case MEASURE_CLIMB:
        goal = choose_measure(&memory->goals, &memory->random);
        break;
    case NUMBER_CLIMB:
        goal = self.readings ? choose_number(&memory->goals, &memory->random) : NO_GOAL;
        break;
    default:
        return true;
    }
    if (goal != NO_GOAL)
        start_climb(self, goal);
    return goal != NO_GOAL;
}

/* The strategy that is furthest behind its share goes next. */
static void start_next_turn(search self) {
    search_memory *memory = self.memory;
    for (;;) {
        for (strategy each = 0; each < STRATEGIES; each++)
            if (memory->due[each] < memory->due[memory->strategy])
                memory->strategy = each;
        if (start_turn(self))
            return;
        charge_turn(memory, turn_seconds);
    }
}

/* ---- These propose a board. */

static proposal random_board(search_memory *self, int enabled_sites) {
    bool is_maze = board_makers[self->maker] == generate_maze;
    proposal next = {.from = is_maze ? AS_RANDOM_MAZE : AT_RANDOM, .enabled_sites = enabled_sites};
    board_makers[self->maker](&next.board, self->side, &self->random);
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

static double record_of_climb(const search_memory *self) {
    double kept = self->goals.best.at[self->climb.goal].value;
    return self->climb.has_score ? fmax(kept, self->climb.best.value) : kept;
}

/* The fast solver scores a measure, so the climb needs no run. It stops for one about half the
 * time, and at each record. */
static proposal climb_measure(search_memory *self) {
    climb *climbing = &self->climb;
    double *small_loss = &self->goals.efforts[climbing->goal].small_loss;
    double to_beat = record_of_climb(self);
    double seconds = 0;
    do
        seconds +=
            climb_on_measure(climbing, self->seconds_left - seconds, small_loss, &self->random);
    while (seconds < fmin(self->run_seconds, self->seconds_left) &&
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

static proposal continue_turn(search self) {
    search_memory *memory = self.memory;
    rng *random = &memory->random;
    switch (memory->strategy) {
    case RANDOM_BOARDS:
        return random_board(memory, NO_SITE);
    case FULL_CHECKS:
        return full_check(memory);
    case MUTATIONS:
        return mutation_of(memory, choose_parent(memory), NO_SITE);
    case CONSTRUCTION:
        if (memory->seconds_left == turn_seconds)
            return (proposal){memory->constructed, DERIVED, EVERY_SITE};
        return mutation_of(memory, memory->constructed, EVERY_SITE);
    case MEASURE_CLIMB:
        return climb_measure(memory);
    case NUMBER_CLIMB:
        return climb_proposal(memory, climb_propose(&memory->climb, random),
                              site_of_goal(memory->climb.goal));
    default:
        return (proposal){tables_propose(&memory->tables, self.readings, random), DERIVED,
                          TABLE_SITES};
    }
}

proposal search_ask(search self) {
    search_memory *memory = self.memory;
    proposal next;
    if (!self.skips_deterministic_stage && in_deterministic_stage(memory) &&
        deterministic_proposal(memory->deterministic_boards, &next)) {
        memory->deterministic_boards++;
        return next;
    }
    if (memory->seconds_left <= 0 && memory->climb.is_under_way) {
        memory->climb.is_under_way = false;
        return climb_proposal(memory, memory->climb.best.board, EVERY_SITE);
    }
    if (memory->seconds_left <= 0)
        start_next_turn(self);
    next = continue_turn(self);
    /* This makes a turn end even if none of its boards can be run. */
    charge_turn(memory, seconds_a_board_made);
    return next;
}

/* ---- These learn from a run. */

bool search_sets_record(search self, const proposal *input, int meals) {
    if (input->enabled_sites == NO_SITE || !self.readings)
        return input->is_record;
    if (input->enabled_sites == TABLE_SITES)
        return self.readings->new_entry != NO_ENTRY;
    double values[SITE_NUMBERS];
    read_site(&self.readings->sites[input->enabled_sites], meals, values);
    return values[number_of_goal(self.memory->climb.goal)] > record_of_climb(self.memory);
}

void search_end_turn(search_memory *self) {
    charge_turn(self, fmax(self->seconds_left, 0));
    self->seconds_left = 0;
    self->climb.is_under_way = false;
}

static void learn_from_full_check(search self, const proposal *input, int meals) {
    search_memory *memory = self.memory;
    records *best = &memory->goals.best;
    uint64_t offers_before = best->offers;
    bool improved = records_offer_board(best, &input->board);
    if (self.readings)
        improved |= records_offer_numbers(
            best, &input->board, self.readings,
            (number_source){meals, !input->without_trace,
                            input->from == AT_RANDOM || input->from == AS_RANDOM_MAZE,
                            input->from == AT_RANDOM});
    /* The next climb goes on from where this one ended, across a plateau. */
    const climb *last = &memory->climb;
    if (is_same_board(&input->board, &last->best.board) && has_record(best, last->goal) &&
        last->best.value == best->at[last->goal].value)
        best->boards[last->goal] = input->board;
    if (improved || input->from == FROM_ENGINE ||
        is_same_board(&input->board, &memory->constructed))
        memory->pool[memory->pooled++ % POOL_BOARDS] = input->board;
    if (!improved)
        return;
    bool is_notable = review_records(&memory->goals, offers_before, self.shared);
    memory->new_finds += is_notable && input->from != FROM_ENGINE;
}

static void learn_from_climb(search self, const proposal *input, int meals) {
    search_memory *memory = self.memory;
    climb *climbing = &memory->climb;
    records *best = &memory->goals.best;
    const site *read = &self.readings->sites[input->enabled_sites];
    int which = number_of_goal(climbing->goal);
    double values[SITE_NUMBERS];
    read_site(read, meals, values);
    /* A record that its own board does not repeat came of earlier calls, so any board might set
     * it. */
    if (!climbing->has_score && values[which] < best->at[climbing->goal].value &&
        is_same_board(&input->board, &best->boards[climbing->goal]))
        best->at[climbing->goal].ties++;
    bool at_limit = nearness_to_limit(read, which, values[which]).stage == JUST_REACHED;
    position reached = {input->board, values[which],
                        values[which] - climbing->cost_of_meal * meals};
    if (at_limit)
        charge_turn(memory, climb_past_limit(climbing, &reached, read->limit));
    climb_move(climbing, &reached, memory->seconds_left,
               &memory->goals.efforts[climbing->goal].small_loss, &memory->random);
}

void search_tell(search self, const proposal *input, measurement result) {
    search_memory *memory = self.memory;
    if (input->from != FROM_ENGINE && !in_deterministic_stage(memory)) {
        memory->run_seconds = result.seconds;
        charge_turn(memory, result.seconds);
    }
    if (self.readings && input->enabled_sites != NO_SITE &&
        tables_learn(&memory->tables, self.readings, &input->board, &memory->random))
        memory->new_finds += input->from != FROM_ENGINE;
    if (is_full_check(input))
        learn_from_full_check(self, input, result.meals);
    else if (self.readings && input->enabled_sites == TABLE_SITES)
        tables_move(&memory->tables, self.readings, &input->board, result.meals, &memory->random);
    else if (self.readings && input->enabled_sites != NO_SITE)
        learn_from_climb(self, input, result.meals);
}
