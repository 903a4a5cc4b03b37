/* These are seeded random numbers (SplitMix64), which are the same on every machine. */
#ifndef SHARK_RANDOM_H
#define SHARK_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} rng;

static inline uint64_t rng_next(rng *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

/* Returns 0 to bound - 1. */
static inline int rng_below(rng *random, int bound) {
    return (int)((rng_next(random) >> 32) * (uint64_t)bound >> 32);
}

/* Returns low to high, both included. */
static inline int rng_between(rng *random, int low, int high) {
    return low + rng_below(random, high - low + 1);
}

static inline bool rng_one_in(rng *random, int times) {
    return rng_below(random, times) == 0;
}

/* Returns at least 0, and under 1. */
static inline double rng_fraction(rng *random) {
    return (double)(rng_next(random) >> 11) * 0x1p-53;
}

/* This picks one of the items that are offered to it, each with a chance in proportion to its
 * weight. It needs no list of them. `chosen` is -1 until an item with some weight has been
 * offered. */
typedef struct {
    int chosen;
    double total_weight;
} weighted_choice;

static inline weighted_choice choice_start(void) {
    return (weighted_choice){.chosen = -1};
}

static inline void choice_offer(weighted_choice *self, int item, double weight, rng *random) {
    self->total_weight += weight;
    if (weight > 0 && rng_fraction(random) * self->total_weight < weight)
        self->chosen = item;
}

static inline int choose_by_weight(const double weights[], int count, rng *random) {
    weighted_choice choice = choice_start();
    for (int item = 0; item < count; item++)
        choice_offer(&choice, item, weights[item], random);
    return choice.chosen;
}

#endif
