#include "sites/site.h"

/* A number that is past a limit by this part of it has only just reached it. */
static const double overshoot = 0.2;

/* Equal sides are half as near when they are 2 to this power apart. */
static const double bits_to_halve = 4;

/* They are halfway to being equal when they share this many low bits. */
static const double shared_bits_of_halfway = 10;

double read_site(const site *at, int which, int meals) {
    if (at->kind == SITE_COUNT) {
        double count = at->numbers[which % 2];
        return count > 0 ? floor(count / (which < 2 ? 1 : meals + 1)) : NO_VALUE;
    }
    bool has_none = at->kind == SITE_ENTRY || (at->kind == SITE_RING && !at->wraps);
    return has_none || !isfinite(at->numbers[which]) ? NO_VALUE : at->numbers[which];
}

static nearness nearness_from_below(double value, double limit) {
    if (value <= 0 || value >= limit * (1 + overshoot))
        return (nearness){NO_LIMIT};
    if (value >= limit)
        return (nearness){JUST_REACHED};
    if (value == limit - 1)
        return (nearness){ONE_SHORT};
    return (nearness){APPROACHING, value / limit, limit - value};
}

/* The sides of a comparison meet where their difference is 0. */
static nearness nearness_to_zero(double difference, double constant) {
    if (difference > 0)
        return (nearness){difference < constant * overshoot ? JUST_REACHED : NO_LIMIT};
    if (constant == 0)
        return (nearness){UNKNOWN_WAY};
    double last_step = constant == floor(constant) && difference == floor(difference) ? 1 : 0;
    return (nearness){APPROACHING, fmax(0, (constant + difference) / (constant + last_step))};
}

nearness nearness_to_limit(const site *at, int which, double value) {
    switch (at->kind) {
    case SITE_RANGE:
    case SITE_INDEX:
    case SITE_POINTER:
    case SITE_LANES:
        return nearness_from_below(value, at->limit);
    case SITE_RING:
        return value >= at->limit ? (nearness){OVERRUN}
                                  : (nearness){APPROACHING, value / at->limit};
    case SITE_DIFFERENCE:
        return nearness_to_zero(value, fabs(at->limit));
    case SITE_EQUALITY:
        if (at->numbers[0] >= 0)
            return (nearness){NO_LIMIT};
        if (which == 1)
            return (nearness){APPROACHING, value / (value + shared_bits_of_halfway)};
        return (nearness){APPROACHING, 1 / (1 + log2(-value) / bits_to_halve)};
    case SITE_LOOP:
        if (which == 0)
            return (nearness){APPROACHING, value / at->numbers[1], .of_rounds = true};
        return (nearness){NO_LIMIT};
    default:
        return (nearness){NO_LIMIT};
    }
}
