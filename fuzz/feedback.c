#include "target.h"

/* The edges that no feature of a game takes are for records. */
enum { RECORD_EDGES = FEATURE_EDGES - FEATURE_COUNT, STEPS_TO_A_LIMIT = 33 };
_Static_assert(RECORD_EDGES > 0, "add cases to feature_edges.c");

/* The search shares out time, and a clock would make each run different. So an input's time is
 * estimated, with these figures from a profile of core/solve.c. */
static const double seconds_an_input = 5e-6, seconds_a_cell = 12e-9;
static const double seconds_a_reference_cell = 22e-9; /* It is paid once for each meal. */
static const double seconds_a_comparison = 1.2e-9;    /* That is in the core, at -O2. */

/* Each kind of input costs as much as this many calls of the core at -O2. */
enum {
    CALLS_IN_A_FULL_CHECK = 30,
    CALLS_WITH_BRANCHES = 8,
    CALLS_IN_A_QUICK_CHECK = 2,
    CALLS_WITH_SANITIZERS = 8
};

/* Edges past this many share their record of hit counts with others. */
enum { MOST_EDGES = 1 << 16 };

/* Each step of a leg is one layer of a BFS, which has about this many cells. */
enum { CELLS_A_LAYER = 10 };

static double count_comparisons(const site_readings *readings) {
    double count = 0;
    for (int i = 0; i < sites_read(readings); i++)
        if (readings->sites[i].kind == SITE_COUNT)
            count += readings->sites[i].numbers[0] + readings->sites[i].numbers[1];
    return count;
}

/* The core's own part is scaled by the comparisons that it makes in full checks. */
static double estimate_seconds(job_memory *job, const input_plan *plan, const answer *game) {
    job_seconds *sum = &job->seconds;
    int cells = plan->input.board.side * plan->input.board.side;
    double units = cells + CELLS_A_LAYER * game->total;
    bool is_full = is_full_check(&plan->input);
    if (is_full) {
        sum->comparisons += count_comparisons(&job->readings);
        sum->game_units += units;
    }
    double a_call = seconds_a_comparison * units * sum->comparisons / fmax(sum->game_units, 1);
    double seconds = seconds_an_input + seconds_a_cell * cells + seconds_a_layer * game->total;
    int calls =
        plan->input.enabled_sites == BRANCH_SITES ? CALLS_WITH_BRANCHES : CALLS_IN_A_QUICK_CHECK;
    if (is_full)
        seconds = (double)CALLS_IN_A_FULL_CHECK * (a_call + seconds / 2);
    else
        seconds += a_call * (calls + (plan->is_sanitized ? CALLS_WITH_SANITIZERS : 0));

    double for_reference =
        plan->uses_reference ? seconds_a_reference_cell * cells * (game->trace.count + 1) : 0;
    sum->all += seconds + for_reference;
    sum->reference += for_reference;
    return seconds + (is_full ? for_reference : 0);
}

/* Shows the game's features to the engine. Returns whether one is new to the campaign. */
static bool cover_features(const shark_board *board, campaign_memory *campaign) {
    features found;
    features_of(board, &found);
    bool any_new = false;
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        if (!found.has[feature])
            continue;
        shark_cover_feature(feature);
        any_new |= !atomic_exchange(&campaign->features[feature], true);
    }
    return any_new;
}

/* Shows the engine the records that the board has just set near a limit. It then keeps the boards
 * that the search has climbed to, and the next run of a bare target goes on from them. */
static void cover_records(const records *best) {
    for (int goal = FIRST_NUMBER; goal < goal_count(best); goal++) {
        int steps = (int)(best->at[goal].to_limit.share * STEPS_TO_A_LIMIT);
        if (best->at[goal].offer == best->offers && steps >= STEPS_TO_A_LIMIT / 2)
            shark_cover_feature(FEATURE_COUNT + (goal * STEPS_TO_A_LIMIT + steps) % RECORD_EDGES);
    }
}

/* The engine keeps an input that takes an edge for the first time, or about so many times. It does
 * not say so, but its counters show it. */
static bool has_new_coverage(void) {
    static const uint8_t least_of_bucket[] = {1, 2, 3, 4, 8, 16, 32, 128};
    static uint8_t seen[MOST_EDGES];
    size_t count = 0;
    const uint8_t *hits = engine_counters(&count);
    bool is_new = false;
    for (size_t edge = 0; edge < count; edge++) {
        if (!hits[edge])
            continue;
        unsigned bucket = sizeof least_of_bucket - 1;
        while (hits[edge] < least_of_bucket[bucket])
            bucket--;
        is_new |= !(seen[edge % MOST_EDGES] >> bucket & 1);
        seen[edge % MOST_EDGES] |= (uint8_t)(1 << bucket);
    }
    return is_new;
}

void give_feedback(const input_plan *plan, const answer *game) {
    const job_view *own = own_job();
    if (is_full_check(&plan->input) && cover_features(&plan->input.board, own->campaign))
        own->campaign->new_features += own->job->past_seeds;
    measurement result = {game->trace.count, estimate_seconds(own->job, plan, game),
                          plan->is_sanitized && has_new_coverage()};
    search_tell(own->search, &plan->input, result);
    if (is_full_check(&plan->input))
        cover_records(&own->job->search.goals.best);
}
