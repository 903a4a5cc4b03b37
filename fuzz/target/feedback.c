#include "target/feedback.h"

#include "game/features.h"

_Static_assert((int)FEATURE_COUNT <= (int)SIGNAL_COUNT, "add cases to signal_feature");

void feed_back(const shark_board *board, records *best) {
    game_facts game;
    features seen;
    measure_game(board, &game);
    features_of(board, &game, &seen);
    for (int feature = 0; feature < FEATURE_COUNT; feature++)
        if (seen.has[feature])
            signal_feature(feature);
    records_offer(best, board, game.values);
}
