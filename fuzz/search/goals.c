#include "search/goals.h"

enum { OFFER_SLOTS = 4096 };

bool has_rare_record(const records *best, int goal) {
    return has_record(best, goal) && best->at[goal].ties < TIES_OF_A_CEILING;
}

void charge_goal(search_state *state, int goal, double seconds) {
    const record *own = &state->best.at[goal];
    for (int twin = 0; twin < goal_count(&state->best); twin++) {
        if (state->best.at[twin].offer == own->offer && state->best.at[twin].value == own->value) {
            state->efforts[twin].climbed += seconds;
            state->efforts[twin].stalled += seconds;
        }
    }
}

/* From 1 down towards 0, as a goal stalls or turns out to be at its ceiling. */
static double promise_of(const search_state *state, int goal) {
    const goal_effort *effort = &state->efforts[goal];
    double patience = patience_seconds + earned_patience * (effort->climbed - effort->stalled);
    double doubt = 1 + effort->stalled / patience;
    int ties = state->best.at[goal].ties;
    return 1 / (doubt * doubt) / (1 + ties * ties);
}

int choose_measure(search_state *state) {
    weighted_choice choice = choice_start();
    for (int goal = 0; goal < MEASURE_COUNT; goal++) {
        if (!has_record(&state->best, goal) ||
            record_of_game(&state->best, goal) == measure_infos[goal].optimum)
            continue;
        double weight = cbrt(promise_of(state, goal));
        if (goal < HEADLINE_MEASURES)
            weight *= headline_weight;
        choice_offer(&choice, goal, is_on(USE_WEIGHTS) ? weight : 1, &state->random);
    }
    return choice.chosen;
}

/* From 0 to 1. */
static double nearness_of(const search_state *state, int goal) {
    const record *best = &state->best.at[goal];
    const goal_effort *effort = &state->efforts[goal];
    /* The next goal is the loop's most rounds, which any board ties if they are a fixed budget. */
    if (best->to_limit.of_rounds && has_rare_record(&state->best, goal + 1))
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
    default:
        return 0;
    }
}

/* Numbers whose records one board set mostly rise together, so they split one share. */
static void count_sharers(const search_state *state, double least, int sharers[OFFER_SLOTS]) {
    const records *best = &state->best;
    for (int goal = FIRST_NUMBER; goal < goal_count(best); goal++)
        if (has_rare_record(best, goal) && nearness_of(state, goal) >= least)
            sharers[best->at[goal].offer % OFFER_SLOTS]++;
}

static weighted_choice draw_number(search_state *state, bool by_nearness) {
    const records *best = &state->best;
    int sharers[OFFER_SLOTS] = {0};
    count_sharers(state, by_nearness ? least_nearness : 0, sharers);
    weighted_choice choice = choice_start();
    for (int goal = FIRST_NUMBER; goal < goal_count(best); goal++) {
        if (!has_record(best, goal))
            continue;
        double weight =
            promise_of(state, goal) / fmax(1, sharers[best->at[goal].offer % OFFER_SLOTS]);
        if (by_nearness) {
            double tried = fmin(state->efforts[goal].climbed / fair_try_seconds, 1);
            double power = first_power + (last_power - first_power) * tried;
            weight *= pow(nearness_of(state, goal), power);
        }
        choice_offer(&choice, goal, is_on(USE_WEIGHTS) ? weight : 1, &state->random);
    }
    return choice;
}

int choose_number(search_state *state) {
    weighted_choice near = draw_number(state, true);
    double confidence = near.total_weight / (near.total_weight + negligible_weight);
    if (rng_fraction(&state->random) < near_limit_share * confidence)
        return near.chosen;
    return draw_number(state, false).chosen;
}
