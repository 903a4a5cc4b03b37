#include "search/records.h"

#include <string.h>

/* A record that the first many random boards have tied is as high as it goes. Beyond the second,
 * more ties say nothing new. */
enum { TIES_OF_A_CEILING = 3, MOST_TIES = 1000 };

/* A value within this part of a number's range is as good as a tie. A hash never ties exactly, but
 * any board may come close to its record. */
static const double tie_margin = 0.02;

bool has_rare_record(const records *self, int goal) {
    return has_record(self, goal) && self->at[goal].ties < TIES_OF_A_CEILING;
}

double headroom_of(const record *best) {
    if (best->user_limit == 0)
        return 1;
    return fmax(1 - (fmax(best->at_random, 0) + 1) / best->user_limit, 0);
}

double overflow_risk(const record *best) {
    if (best->user_limit == 0)
        return 0;
    return fmin(fmax(best->value + 1, 0) / best->user_limit, 1) * headroom_of(best);
}

static bool offer(records *self, int goal, double value, const shark_board *board) {
    record *best = &self->at[goal];
    if (has_record(self, goal) && value <= best->value)
        return false;
    best->value = value;
    best->offer = self->offers;
    self->boards[goal] = *board;
    return true;
}

static void count_tie(record *best, double value, bool at_random) {
    double margin = tie_margin * (best->tied_value - best->least);
    if (value > best->tied_value + margin) {
        best->tied_value = value;
        best->ties = 0;
    } else if (at_random && value >= best->tied_value - margin && best->ties < MOST_TIES) {
        best->ties++;
    }
}

static bool offer_number(records *self, int goal, const site *at, double value,
                         const shark_board *board, bool at_random) {
    record *best = &self->at[goal];
    if (value < best->least) {
        best->least = value;
        best->least_share = nearness_to_limit(at, number_of_goal(goal), value).share;
    }
    count_tie(best, value, at_random);
    if (!offer(self, goal, value, board))
        return false;
    best->to_limit = nearness_to_limit(at, number_of_goal(goal), value);
    return true;
}

bool records_offer_board(records *self, const shark_board *board) {
    game_facts game;
    measure_game(MEASURE_COUNT, board, &game);
    bool improved = false;
    self->offers++;
    for (int goal = 0; goal < MEASURE_COUNT; goal++)
        improved |= game.values[goal] > 0 && offer(self, goal, game.values[goal], board);
    int leg = game.values[MEASURE_LEG];
    improved |= leg > 0 && offer(self, leg_goal(board->side), leg, board);
    return improved;
}

bool records_offer_numbers(records *self, const shark_board *board, const site_readings *readings,
                           number_source source) {
    bool improved = false;
    self->offers++;
    self->numbers = sites_read(readings) * SITE_NUMBERS;
    for (int index = 0; index < sites_read(readings); index++) {
        const site *at = &readings->sites[index];
        for (int which = 0; which < SITE_NUMBERS; which++) {
            int goal = FIRST_NUMBER + index * SITE_NUMBERS + which;
            double value = read_site(at, which, source.meals);
            if (value == NO_VALUE)
                continue;
            if (!has_record(self, goal))
                self->at[goal] =
                    (record){.at_random = NO_VALUE, .tied_value = value, .least = INFINITY};
            self->at[goal].traced |= source.traced;
            if (source.is_plain)
                self->at[goal].at_random = fmax(self->at[goal].at_random, value);
            if (which == 0 && memchr(readings->labels[index], '\t', LONGEST_LABEL))
                self->at[goal].user_limit = at->limit;
            improved |= offer_number(self, goal, at, value, board, source.at_random);
        }
    }
    return improved;
}
