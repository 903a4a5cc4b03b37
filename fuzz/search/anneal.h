/* Simulated annealing, for every part of the search that improves something by small moves. */
#ifndef SHARK_ANNEAL_H
#define SHARK_ANNEAL_H

#include "random.h"

#include <math.h>

#define NO_MOVE (-INFINITY)
#define FROZEN (-1.0)

typedef struct {
    /* Thinks of a move, and returns what it would add to the score; or NO_MOVE. */
    double (*propose)(void *state, rng *random);
    /* Makes the move that was last proposed. */
    void (*accept)(void *state);
    /* The temperature after that many proposals, or FROZEN to end. */
    double (*temperature)(void *state, long proposals);
} annealing;

/* Inlined, so that a move that takes nanoseconds pays for no calls. */
__attribute__((always_inline)) static inline void anneal(annealing problem, void *state,
                                                         rng *random) {
    for (long proposals = 0;; proposals++) {
        double temperature = problem.temperature(state, proposals);
        if (temperature == FROZEN)
            return;
        double gain = problem.propose(state, random);
        if (gain >= 0 || (gain != NO_MOVE && rng_fraction(random) < exp(gain / temperature)))
            problem.accept(state);
    }
}

/* From `first` down to `last` in a straight line, and then FROZEN. */
static inline double cooling(double first, double last, long proposals, long all) {
    if (proposals >= all)
        return FROZEN;
    return first + (last - first) * (double)proposals / (double)all;
}

#endif
