#include "search/search.h"

/* Each strategy has this weight just after it has found something new. */
static const double fresh_weights[STRATEGIES] = {
    [RANDOM_BOARDS] = 30, [FULL_CHECKS] = 10,   [BOARD_MUTATIONS] = 20, [BYTE_MUTATIONS] = 2,
    [CONSTRUCTION] = 6,   [MEASURE_CLIMB] = 10, [NUMBER_CLIMB] = 45,    [RARE_WALK] = 30};

/* That halves once it has found nothing for this many of its own seconds, and this part of all its
 * time. */
static const double patience_seconds = 0.05, earned_patience = 0.05;

/* It keeps this part however long it has stalled, since a board need not be new to fail. */
static const double least_part = 0.25;

/* One slow call, such as that which builds a table, must not starve a strategy. */
static const double longest_charge = 1;

strategy schedule_next_turn(schedule *self) {
    for (strategy each = 0; each < STRATEGIES; each++)
        if (self->efforts[each].due < self->efforts[self->current].due)
            self->current = each;
    self->seconds_left = turn_seconds;
    self->is_free = false;
    return self->current;
}

void schedule_charge(schedule *self, strategy which, double seconds) {
    strategy_effort *effort = &self->efforts[which];
    if (which == self->current)
        self->seconds_left -= seconds;
    seconds = fmin(seconds, longest_charge);
    effort->seconds += seconds;
    effort->stalled += seconds;
    double patience = patience_seconds + earned_patience * effort->seconds;
    double part = fmax(patience / (patience + effort->stalled), least_part);
    effort->due += self->is_free ? 0 : seconds / (part * fresh_weights[which]);
}

void schedule_reward(schedule *self, strategy which) {
    self->efforts[which].stalled = 0;
}
