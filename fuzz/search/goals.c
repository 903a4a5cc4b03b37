#include "search/search.h"

enum { OFFER_SLOTS = 4096 };

/* A goal's weight falls to a quarter once it has been climbed without a rise for this many seconds,
 * and this part of the time that led to its last rise. */
static const double patience_seconds = 0.15, earned_patience = 0.15;

/* A record is taken for a hash if the gap to its limit is under this part of a small loss. */
static const double gap_of_a_hash = 0.005;

/* A record counts as a discovery once it has risen by this part since it last did. */
static const double notable_rise = 0.25;

/* Numbers that are near a limit get this part of the climbs, as long as their weights add up to
 * well over the second figure. */
static const double near_limit_share = 0.85, negligible_weight = 0.005;

/* A number is taken to be this near its limit when the code shows no scale. */
static const double assumed_nearness = 0.3;

/* A ring that has lost entries has all but shown its bug, and comes before any other limit. */
static const double nearness_of_overrun = 4;

/* A limit that looks chosen to fit any board keeps this part of its weight. */
static const double least_suspicion = 0.05;

/* A number's weight is its nearness to a power. The power rises over its first seconds, since a
 * limit that is still far by then is most likely out of reach. */
static const double first_power = 2, last_power = 6.5, first_seconds = 1.5;

/* An array or a narrow type with this much risk is climbed until it has stalled for this long. */
static const double least_risk = 0.35, fair_try_seconds = 20;

/* Such tries get a part of the climbs that grows, and is a half after this long. */
static const double seconds_to_half_share = 200;

void charge_goal(goal_table *self, int goal, double seconds) {
    self->seconds += seconds;
    const record *own = &self->best.at[goal];
    for (int other = 0; other < goal_count(&self->best); other++) {
        if (self->best.at[other].offer == own->offer && self->best.at[other].value == own->value) {
            self->efforts[other].climbed += seconds;
            self->efforts[other].stalled += seconds;
        }
    }
}

/* Returns 1, and ever less as a goal stalls or turns out to be at its ceiling. */
static double promise_of(const goal_table *self, int goal) {
    const goal_effort *effort = &self->efforts[goal];
    double patience = patience_seconds + earned_patience * (effort->climbed - effort->stalled);
    double doubt = 1 + effort->stalled / patience;
    int ties = self->best.at[goal].ties;
    return 1 / (doubt * doubt) / (1 + ties * ties);
}

int choose_measure(const goal_table *self, rng *random) {
    weighted_choice choice = choice_start();
    for (int goal = 0; goal < MEASURE_COUNT; goal++)
        if (has_record(&self->best, goal) &&
            record_of_game(&self->best, goal) != measure_infos[goal].optimum)
            choice_offer(&choice, goal, cbrt(promise_of(self, goal)), random);
    return choice.chosen;
}

/* Returns 0 to 1, or more for an overrun. */
static double nearness_of(const goal_table *self, int goal) {
    const record *best = &self->best.at[goal];
    const goal_effort *effort = &self->efforts[goal];
    /* The next goal is the loop's most rounds, which any board ties if they are a fixed budget. */
    if (best->to_limit.of_rounds && has_rare_record(&self->best, goal + 1))
        return 0;
    switch (best->to_limit.stage) {
    case UNKNOWN_WAY:
        return assumed_nearness;
    case ONE_SHORT:
        /* An array that is exactly full was most likely sized right, unless a climb filled it. */
        return effort->climbed - effort->stalled > patience_seconds ? 1 : assumed_nearness;
    case APPROACHING:
        /* A number that starts near its limit has not come far. */
        if (best->to_limit.share <= best->least_share)
            return 0;
        /* A hash comes far nearer to its limit than one edit moves it, and yet never passes. */
        if (best->to_limit.left > 0 && best->to_limit.left < gap_of_a_hash * effort->small_loss)
            return 0;
        return (best->to_limit.share - best->least_share) / (1 - best->least_share);
    case JUST_REACHED:
        return 1;
    case OVERRUN:
        return overflow_risk(best) > 0 ? nearness_of_overrun : 0;
    default:
        return 0;
    }
}

/* Returns 0 to 1. It is low for a limit that was most likely chosen to fit any board: one that
 * random boards come near, or one that is the largest board's count of cells. */
static double suspicion_of(const record *best) {
    bool fits_every_cell = fabs(best->user_limit - SHARK_MAX_CELLS) <= 1;
    return fmax(fits_every_cell ? 0 : headroom_of(best), least_suspicion);
}

/* The nearer it is, the likelier. Its patience is a fair try, and not the usual moment. */
static int draw_untried_limit(const goal_table *self, rng *random) {
    weighted_choice choice = choice_start();
    for (int goal = FIRST_NUMBER; goal < goal_count(&self->best); goal++) {
        const record *best = &self->best.at[goal];
        double stalled = self->efforts[goal].stalled;
        if (has_rare_record(&self->best, goal) && best->to_limit.stage != NO_LIMIT &&
            overflow_risk(best) >= least_risk && stalled < fair_try_seconds)
            choice_offer(&choice, goal, pow(overflow_risk(best) / (first_seconds + stalled), 2),
                         random);
    }
    return choice.chosen;
}

bool has_untried_limit(const goal_table *self) {
    return draw_untried_limit(self, &(rng){0}) != NO_GOAL;
}

/* Numbers whose records one board set mostly rise together, so they split one share. */
static weighted_choice draw_number(const goal_table *self, bool by_nearness, rng *random) {
    const records *best = &self->best;
    uint16_t sharers[OFFER_SLOTS] = {0};
    for (int goal = FIRST_NUMBER; goal < goal_count(best); goal++)
        if (has_rare_record(best, goal) &&
            (!by_nearness || nearness_of(self, goal) >= assumed_nearness))
            sharers[best->at[goal].offer % OFFER_SLOTS]++;

    weighted_choice choice = choice_start();
    for (int goal = FIRST_NUMBER; goal < goal_count(best); goal++) {
        if (!has_record(best, goal))
            continue;
        double weight =
            promise_of(self, goal) / fmax(1, sharers[best->at[goal].offer % OFFER_SLOTS]);
        double tried = fmin(self->efforts[goal].climbed / first_seconds, 1);
        if (by_nearness)
            weight *=
                suspicion_of(&best->at[goal]) *
                pow(nearness_of(self, goal), first_power + (last_power - first_power) * tried);
        choice_offer(&choice, goal, weight, random);
    }
    return choice;
}

int choose_number(const goal_table *self, rng *random) {
    double try_share = self->seconds / (self->seconds + seconds_to_half_share);
    int limit = rng_fraction(random) < try_share ? draw_untried_limit(self, random) : NO_GOAL;
    if (limit != NO_GOAL)
        return limit;
    weighted_choice near = draw_number(self, true, random);
    double confidence = near.total_weight / (near.total_weight + negligible_weight);
    if (rng_fraction(random) < near_limit_share * confidence)
        return near.chosen;
    return draw_number(self, false, random).chosen;
}

shark_board share_record(const records *own, shared_records *shared, int goal) {
    if (atomic_exchange(&shared->at[goal].busy, true))
        return own->boards[goal];
    if (shared->at[goal].board.side == 0 || own->at[goal].value >= shared->at[goal].value) {
        shared->at[goal].value = own->at[goal].value;
        shared->at[goal].board = own->boards[goal];
    }
    shark_board best = shared->at[goal].board;
    shared->at[goal].busy = false;
    return best;
}

bool review_records(goal_table *self, uint64_t offers_before, shared_records *shared) {
    bool is_notable = false;
    for (int goal = 0; goal < goal_count(&self->best); goal++) {
        double value = self->best.at[goal].value;
        goal_effort *effort = &self->efforts[goal];
        if (self->best.at[goal].offer <= offers_before)
            continue;
        share_record(&self->best, shared, goal);
        effort->stalled = 0;
        if (!effort->noted ||
            value > effort->noted_value + notable_rise * fabs(effort->noted_value)) {
            effort->noted = true;
            effort->noted_value = value;
            is_notable = true;
        }
    }
    return is_notable;
}
