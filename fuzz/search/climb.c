#include "search/climb.h"

#include "search/anneal.h"
#include "search/moves.h"
#include "search/mutator.h"

#include <string.h>

typedef struct {
    shark_board board;
    double value; /* the goal's own */
    double score;
} position;

typedef struct {
    searcher *owner;
    int goal;
    goal_effort *effort;
    bool bends_corridor;
    double end, seconds, heat;

    /* A limit that is reached late in a game may spoil nothing, and may cap the number. From there
     * the game itself has to grow, so this measure is added to the score. */
    measure beyond_limit;
    double worth_of_unit; /* of that measure, or 0 until it is needed */

    position current, proposed, best;
} climber;

static int measure_of(measure which, const shark_board *board) {
    game_facts game;
    measure_game_up_to(which, board, &game);
    return game.values[which];
}

static void score_number(climber *self, position *at) {
    int index = site_of_goal(self->goal);
    int which = number_of_goal(self->goal);
    int meals = searcher_run_for(self->owner, &at->board, self->goal, index);
    const site *read = &self->owner->readings->sites[index];
    double values[SHARK_SITE_NUMBERS];
    read_site(read, meals, values);
    at->value = values[which];
    at->score = at->value;
    if (nearness_to_limit(read, which, at->value).stage != JUST_REACHED)
        return;
    int size = measure_of(self->beyond_limit, &at->board);
    if (self->worth_of_unit == 0)
        self->worth_of_unit = fabs(read->limit) / (size + 1);
    at->score += self->worth_of_unit * size;
}

/* The player scores a measure, and the code under test a number. */
static void score(climber *self, position *at) {
    if (self->goal >= FIRST_NUMBER) {
        score_number(self, at);
        return;
    }
    self->owner->boards++;
    at->value = measure_of((measure)self->goal, &at->board);
    at->score = at->value;
}

static void edit(const climber *self, shark_board *board, rng *random) {
    for (int tries = 0; self->bends_corridor && tries < TRIES_TO_BEND; tries++)
        if (bend_corridor(board, random))
            return;
    small_edit(board, random);
}

static void learn_loss(goal_effort *self, double loss) {
    if (loss <= 0 || isinf(loss))
        return;
    if (self->small_loss == 0)
        self->small_loss = loss;
    self->small_loss *= loss > self->small_loss ? loss_step_up : loss_step_down;
}

static double propose(void *state, rng *random) {
    climber *self = state;
    position *next = &self->proposed;
    *next = self->current;
    edit(self, &next->board, random);
    score(self, next);
    double gain = next->score == self->current.score ? 0 : next->score - self->current.score;
    learn_loss(self->effort, -gain);
    return gain;
}

static void accept(void *state) {
    climber *self = state;
    self->current = self->proposed;
    /* Only this build is quick enough to run each step of a climb that the player scores. */
    if (self->goal < FIRST_NUMBER && self->owner->kind == SHIPPING_CORE)
        searcher_run(self->owner, &self->current.board, NO_SITE, DERIVED);
    if (self->current.score < self->best.score)
        return;
    self->best = self->current;
    /* The next climb goes on from here, across a plateau. */
    records *best = &self->owner->state->best;
    if (has_record(best, self->goal) && self->current.value == best->at[self->goal].value)
        best->boards[self->goal] = self->current.board;
}

static double temperature(void *state, long proposals) {
    (void)proposals;
    const climber *self = state;
    double left = self->end - searcher_time(self->owner);
    if (left <= 0 || self->owner->stopped)
        return FROZEN;
    return self->heat * self->effort->small_loss * left / self->seconds;
}

static bool is_one_corridor(const shark_board *board) {
    return measure_of(MEASURE_LEG, board) > board->side * board->side / 3;
}

/* A record that its own board does not repeat came of earlier calls, so any board might set it. */
static void doubt_record(records *best, int goal, const position *start) {
    if (is_same_board(&start->board, &best->boards[goal]) && start->value < best->at[goal].value)
        best->at[goal].ties++;
}

void climb(searcher *self, int goal, shark_board *board, double seconds) {
    rng *random = &self->state->random;
    climber state = {.owner = self, .goal = goal, .seconds = seconds};
    state.effort = &self->state->efforts[goal];
    state.end = searcher_time(self) + seconds;
    state.heat = most_heat * rng_fraction(random);
    state.bends_corridor = is_one_corridor(board) && rng_one_in(random, 2);
    state.beyond_limit = MEASURE_WORK;
    if (rng_one_in(random, 2))
        state.beyond_limit = (measure)rng_below(random, MEASURE_RIVAL);

    state.current = (position){*board};
    score(&state, &state.current);
    doubt_record(&self->state->best, goal, &state.current);
    state.best = state.current;
    anneal((annealing){propose, accept, temperature}, &state, random);
    *board = state.best.board;
}
