#include "search/numbers.h"

#include <math.h>

/* For the two sides of a comparison that have never met, with no constant to give a scale. */
static const double unscaled = 0.3;

/* A limit that is only just passed may not have had the chance to spoil an answer. */
static const double overshoot = 0.2;

double nearness_to_limit(const site *at, int which, long long value) {
    double limit = (double)at->limit;
    double reached = (double)value;
    switch (at->kind) {
    case SHARK_SITE_VALUE:
    case SHARK_SITE_POINTER:
        if (which != 0 || reached <= 0 || reached >= limit * (1 + overshoot))
            return 0;
        /* An array that is exactly full has most likely been sized right. */
        return value == at->limit - 1 ? unscaled : fmin(reached / limit, 1);
    case SHARK_SITE_DIFFERENCE:
        if (value > 0)
            return reached < fabs(limit) * overshoot;
        return at->limit ? fmax(0, 1 + (reached - 1) / (fabs(limit) + 1)) : unscaled;
    case SHARK_SITE_GAP:
        return value < 0 ? 1 / (1 + log2(-reached) / 4) : 0;
    default:
        return 0;
    }
}
