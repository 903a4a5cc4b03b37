#include "search/peaks.h"

#include <math.h>

enum { TIES_OF_A_CEILING = 3, MOST_TIES = 1000, SHARING_SLOTS = 4096 };

/* A goal's share halves after this many seconds without a rise. */
static const double patience = 0.1;

void peaks_start(peaks *self) {
    self->count = FIRST_NUMBER;
    for (int goal = 0; goal < MOST_GOALS; goal++)
        self->heights[goal] = UNSEEN;
}

static inline void offer(peaks *self, int goal, long long value, const shark_board *board,
                         origin from) {
    if (value < self->heights[goal] || value == UNSEEN)
        return;
    peak *top = &self->at[goal];
    if (value == self->heights[goal]) {
        top->ties += from == UNRELATED && top->ties < MOST_TIES;
        return;
    }
    self->heights[goal] = value;
    top->board = *board;
    top->serial = self->serial;
    top->stalled = top->ties = 0;
    top->unsent = from != HEARD_OF;
}

void peaks_offer_measures(peaks *self, const shark_board *board, const int measures[],
                          origin from) {
    self->serial++;
    for (int slot = 0; slot < RECORD_COUNT; slot++) {
        int value = record_value(slot, board, measures);
        offer(self, slot, value ? value : UNSEEN, board, from);
    }
}

void peaks_offer_numbers(peaks *self, const shark_board *board, const site sites[], size_t count,
                         int meals, origin from) {
    self->serial++;
    double per_search = 1.0 / (meals + 1);
    int goal = FIRST_NUMBER;
    for (size_t i = 0; i < count; i++, goal += NUMBERS_PER_SITE) {
        long long values[NUMBERS_PER_SITE];
        read_site(&sites[i], per_search, values);
        offer(self, goal, values[0], board, from);
        offer(self, goal + 1, values[1], board, from);
        if (sites[i].kind == SHARK_SITE_COUNT) {
            offer(self, goal + 2, values[2], board, from);
            offer(self, goal + 3, values[3], board, from);
        }
    }
    self->count = goal > self->count ? goal : self->count;
}

void peaks_charge(peaks *self, int goal, double seconds) {
    for (int twin = 0; twin < self->count; twin++) {
        if (self->heights[twin] == self->heights[goal] &&
            self->at[twin].serial == self->at[goal].serial) {
            self->at[twin].climbed += seconds;
            self->at[twin].stalled += seconds;
        }
    }
}

bool peak_is_ceiling(const peaks *self, int goal) {
    return self->heights[goal] == UNSEEN || self->at[goal].ties >= TIES_OF_A_CEILING;
}

static double promise_of(const peak *top) {
    return 1 / (1 + top->stalled / patience) / (1 + top->ties * top->ties);
}

/* Keeps each candidate with the chance of its weight among those so far. */
static bool wins_draw(double weight, double *sum, rng *random) {
    *sum += weight;
    return weight > 0 && rng_fraction(random) * *sum < weight;
}

int peaks_choose_measure(const peaks *self, rng *random) {
    int chosen = -1;
    double sum = 0;
    for (int goal = 0; goal < MEASURE_COUNT; goal++) {
        bool can_rise = self->heights[goal] != measure_infos[goal].optimum;
        double weight = sqrt(promise_of(&self->at[goal])) * (goal < HEADLINE_MEASURES ? 3 : 1);
        if (self->heights[goal] != UNSEEN && can_rise && wins_draw(weight, &sum, random))
            chosen = goal;
    }
    return chosen;
}

static double nearness_of(const peaks *self, const site sites[], int goal) {
    int number = goal - FIRST_NUMBER;
    return nearness_to_limit(&sites[number / NUMBERS_PER_SITE], number % NUMBERS_PER_SITE,
                             self->heights[goal]);
}

/* Draws among all numbers, or among those that near a limit, and gives the sum of their weights.
 * Numbers whose peaks one board set mostly rise together, so they split one share. */
static int draw_number(const peaks *self, const site sites[], bool near, double *sum, rng *random) {
    float sharing[SHARING_SLOTS] = {0};
    for (int goal = FIRST_NUMBER; goal < self->count; goal++)
        if (!peak_is_ceiling(self, goal) && (!near || nearness_of(self, sites, goal) > 0.25))
            sharing[self->at[goal].serial % SHARING_SLOTS]++;

    int chosen = -1;
    for (int goal = FIRST_NUMBER; goal < self->count; goal++) {
        if (self->heights[goal] == UNSEEN)
            continue;
        const peak *top = &self->at[goal];
        double weight = promise_of(top) / fmax(1, sharing[top->serial % SHARING_SLOTS]);
        /* A limit that is still far after a fair try is most likely out of reach. */
        double strictness = 2 + 3 * fmin(top->climbed, 1.5);
        if (wins_draw(near ? weight * pow(nearness_of(self, sites, goal), strictness) : weight, sum,
                      random))
            chosen = goal;
    }
    return chosen;
}

int peaks_choose_number(const peaks *self, const site sites[], rng *random) {
    /* Limits get most of the time, unless all are far or long stalled. */
    double sum = 0;
    int chosen = draw_number(self, sites, true, &sum, random);
    if (rng_fraction(random) < 0.85 * sum / (sum + 0.005))
        return chosen;
    return draw_number(self, sites, false, &(double){0}, random);
}
