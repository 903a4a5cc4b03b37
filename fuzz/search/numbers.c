#include "search/numbers.h"

#include <math.h>

/* For the two sides of a comparison that have never met, with no constant to give a scale. */
static const double unscaled = 0.3;

double nearness_to_limit(const site *at, int which, long long value) {
    double limit = (double)at->limit;
    double reached = (double)value;
    switch (at->kind) {
    case SHARK_SITE_VALUE:
        return which == 0 && reached > 0 && reached < limit ? reached / limit : 0;
    case SHARK_SITE_DIFFERENCE:
        if (value > 0)
            return 0;
        return at->limit ? fmax(0, 1 + (reached - 1) / (fabs(limit) + 1)) : unscaled;
    case SHARK_SITE_GAP:
        return value < 0 ? 1 / (1 + log2(-reached) / 4) : 0;
    default:
        return 0;
    }
}
