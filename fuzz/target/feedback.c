#include "target/feedback.h"

#include "game/features.h"

_Static_assert((int)FEATURE_COUNT <= (int)SIGNAL_COUNT, "add cases to shark_signal_feature");

bool feed_back(const shark_board *board, const game_facts *game) {
    static features known;
    features seen;
    features_of(board, game, &seen);
    bool any_new = false;
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        if (seen.has[feature]) {
            shark_signal_feature(feature);
            any_new |= !known.has[feature];
            known.has[feature] = 1;
        }
    }
    return any_new;
}
