/* Linked in place of the real feedback, for libFuzzer as it comes: edges and bytes only. */
#include "target/feedback.h"

void feed_back(const shark_board *board, records *best) {
    (void)board, (void)best;
}
