#include "search/search.h"

/* The estimate of a small loss moves by these factors. It settles where a fifth of all losses are
 * smaller. */
static const double loss_step_up = 1.03, loss_step_down = 0.88;

enum { TRIES_TO_BEND = 8, MOST_EDITS_SCREENED = 24 };

static int measure_of(measure which, const shark_board *board, double *seconds) {
    game_facts game;
    measure_game(which, board, &game);
    int surveys = which >= MEASURE_RIVAL ? game.values[MEASURE_MEALS] * board->side : 0;
    int layers = game.values[MEASURE_TOTAL] + 4 * game.values[MEASURE_MEALS] + surveys;
    *seconds += seconds_a_board_made + seconds_a_layer * layers;
    return game.values[which];
}

void climb_start(climb *self, int goal, const shark_board *board, rng *random) {
    double unused = 0;
    bool is_one_corridor = measure_of(MEASURE_LEG, board, &unused) > board->side * board->side / 3;
    *self = (climb){.is_under_way = true, .goal = goal, .current = {*board, NO_VALUE, NO_VALUE}};
    self->best = self->current;
    self->bends_corridor = is_one_corridor && rng_one_in(random, 2);
    self->moves_prey = rng_one_in(random, 2);
}

static shark_board edit(const climb *self, rng *random) {
    shark_board board = self->current.board;
    for (int tries = 0; self->bends_corridor && tries < TRIES_TO_BEND; tries++)
        if (bend_corridor(&board, random))
            return board;
    small_edit(&board, random);
    return board;
}

/* An overrun shows only if the prey lies behind the cells that it spoilt. Turning the board changes
 * which cells those are. */
static shark_board press(const climb *self, rng *random) {
    if (!self->moves_prey || rng_one_in(random, 2))
        return edit(self, random);
    shark_board board = self->current.board;
    if (rng_one_in(random, 2))
        edit_turn(&board, random);
    move_prey(&board, random);
    return board;
}

shark_board climb_propose(climb *self, const goal_effort *effort, double *seconds, rng *random) {
    if (!self->has_run)
        return self->current.board;
    if (self->is_at_limit)
        return press(self, random);
    for (int tries = 1;; tries++) {
        shark_board board = edit(self, random);
        if (screen_passes(&self->screen, &effort->effects, &board, seconds, random) ||
            tries == MOST_EDITS_SCREENED)
            return board;
    }
}

static void learn_loss(double *small_loss, double loss) {
    if (!isfinite(loss) || loss <= 0)
        return;
    if (*small_loss == 0)
        *small_loss = loss;
    *small_loss *= loss > *small_loss ? loss_step_up : loss_step_down;
}

/* A climb takes every step that is no worse, so that it drifts across plateaus. */
static bool step_to(climb *self, position reached) {
    self->has_run = true;
    if (reached.score < self->current.score)
        return false;
    self->current = reached;
    if (reached.value > self->best.value ||
        (reached.value == self->best.value && reached.score >= self->best.score))
        self->best = reached;
    return true;
}

void climb_on_number(climb *self, goal_effort *effort, const position *reached, const site *read) {
    learn_loss(&effort->small_loss, self->current.value - reached->value);
    if (self->has_run && !self->is_at_limit)
        screen_learn(&self->screen, &effort->effects, reached->value - self->current.value);
    if (!step_to(self, *reached))
        return;
    nearness near = nearness_to_limit(read, number_of_goal(self->goal), reached->value);
    self->is_at_limit = near.stage == JUST_REACHED || near.stage == OVERRUN;
    screen_set_board(&self->screen, &reached->board);
}

double climb_on_measure(climb *self, rng *random) {
    double seconds = self->bends_corridor ? seconds_a_bend : 0;
    shark_board board = self->has_run ? edit(self, random) : self->current.board;
    int value = measure_of((measure)self->goal, &board, &seconds);
    int fish = 0;
    for (int cell = 0; cell < board.side * board.side; cell++)
        fish += board.cells[cell] != 0;
    step_to(self, (position){board, value, value - self->cost_of_fish * fish});
    return seconds;
}
