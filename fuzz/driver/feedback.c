#include "driver/feedback.h"

#include "driver/feature_edges.h"
#include "driver/job.h"
#include "driver/searchers.h"

#include <stdlib.h>

_Static_assert((int)FEATURE_COUNT <= (int)FEATURE_EDGES, "add cases to feature_edges.c");

static void check_player(const shark_board *board, const answer *expected) {
    comparison games = {.expected = *expected};
    if (compare_player(board, &games) != AGREE) {
        report_mismatch(board, &games);
        abort();
    }
}

/* Returns whether one of them is new to the campaign. */
static bool take_feature_edges(const shark_board *board, campaign_memory *campaign) {
    game_facts game;
    features found;
    measure_game(board, &game);
    features_of(board, &game, &found);
    bool any_new = false;
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        if (!found.has[feature])
            continue;
        shark_take_feature_edge(feature);
        if (!campaign->features[feature]) {
            campaign->features[feature] = true;
            any_new = true;
        }
    }
    return any_new;
}

void give_feedback(const shark_board *board, const answer *expected) {
    const job_view *own = own_job();
    check_player(board, expected);
    abort_if_searcher_failed_on(board);

    bool is_new = take_feature_edges(board, own->campaign);
    bool is_seed = !own->job->mutating;
    if (is_new || is_seed)
        finds_post(&own->campaign->finds, board, BY_AN_ENGINE);
    if (is_seed)
        return;
    own->job->mutated++;
    if (is_new)
        own->campaign->new_features++;
}
