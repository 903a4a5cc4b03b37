#include "search/search.h"

/* A climb starts at most this hot, in units of a small loss. */
static const double most_heat = 0.1;

/* The estimate of a small loss moves by these factors. It settles where a fifth of all losses are
 * smaller. */
static const double loss_step_up = 1.03, loss_step_down = 0.88;

enum { TRIES_TO_BEND = 8 };

static int measure_of(measure which, const shark_board *board, double *seconds) {
    game_facts game;
    measure_game(which, board, &game);
    int surveys = which >= MEASURE_RIVAL ? game.values[MEASURE_MEALS] * board->side : 0;
    int layers = game.values[MEASURE_TOTAL] + 4 * game.values[MEASURE_MEALS] + surveys;
    *seconds += seconds_a_board_made + seconds_a_layer * layers;
    return game.values[which];
}

void climb_start(climb *self, int goal, const shark_board *board, double seconds, rng *random) {
    double unused = 0;
    bool is_one_corridor = measure_of(MEASURE_LEG, board, &unused) > board->side * board->side / 3;
    *self = (climb){.is_under_way = true, .goal = goal, .current = {*board}, .best = {*board}};
    self->heat = most_heat * rng_fraction(random) / seconds;
    self->bends_corridor = is_one_corridor && rng_one_in(random, 2);
    self->beyond_limit =
        rng_one_in(random, 2) ? MEASURE_WORK : (measure)rng_below(random, MEASURE_RIVAL);
}

shark_board climb_propose(const climb *self, rng *random) {
    shark_board board = self->current.board;
    if (!self->has_score)
        return board;
    for (int tries = 0; self->bends_corridor && tries < TRIES_TO_BEND; tries++)
        if (bend_corridor(&board, random))
            return board;
    small_edit(&board, random);
    return board;
}

double climb_past_limit(climb *self, position *reached, double limit) {
    double seconds = 0;
    int size = measure_of(self->beyond_limit, &reached->board, &seconds);
    if (self->worth_of_unit == 0)
        self->worth_of_unit = fabs(limit) / (size + 1);
    reached->score = reached->value + self->worth_of_unit * size;
    return seconds;
}

static void learn_loss(double *small_loss, double loss) {
    if (isinf(loss) || loss <= 0)
        return;
    if (*small_loss == 0)
        *small_loss = loss;
    *small_loss *= loss > *small_loss ? loss_step_up : loss_step_down;
}

void climb_move(climb *self, const position *reached, double seconds_left, double *small_loss,
                rng *random) {
    if (self->has_score && reached->score < self->current.score) {
        learn_loss(small_loss, self->current.value - reached->value);
        double temperature = self->heat * *small_loss * seconds_left;
        if (!annealing_accepts(reached->score - self->current.score, temperature, random))
            return;
    }
    self->current = *reached;
    bool ties = reached->value == self->best.value && reached->score >= self->best.score;
    if (!self->has_score || reached->value > self->best.value || ties)
        self->best = *reached;
    self->has_score = true;
}

double climb_on_measure(climb *self, double seconds_left, double *small_loss, rng *random) {
    double seconds = self->bends_corridor ? seconds_a_bend : 0;
    position reached = {climb_propose(self, random)};
    reached.value = measure_of((measure)self->goal, &reached.board, &seconds);
    reached.score = reached.value;
    climb_move(self, &reached, seconds_left, small_loss, random);
    return seconds;
}
