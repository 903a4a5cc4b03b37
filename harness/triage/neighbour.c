/* Looks for a board that passes and differs from the failing one in one cell. */
#include "triage/triage.h"

static const double neighbour_seconds = 2;

/* The least changes come first: a fish of the next size, then one gone, and then one more. */
void find_passing_neighbour(subject *tested, finding *found) {
    run_options options = {.deadline = now() + neighbour_seconds, .seed = found->failure.seed};
    for (int change = 0; change < 3 && !is_runaway(&found->failure); change++) {
        shark_board board = *finding_board(found);
        for (int cell = board.side * board.side - 1; cell >= 0 && now() < options.deadline;
             cell--) {
            int content = board.cells[cell];
            const int changed[] = {content - 1, content > 1 ? 0 : -1, content + 1};
            if (content == SHARK_MARK || changed[change] < 0 || changed[change] > SHARK_MAX_FISH)
                continue;
            board.cells[cell] = (uint8_t)changed[change];
            outcome_kind kind = subject_run(tested, SINGLE(board), options).kind;
            if (kind == PASSED || kind == DEBUG_PRINTS) {
                found->neighbour = (passing_neighbour){true, cell, board.cells[cell]};
                return;
            }
            board.cells[cell] = (uint8_t)content;
        }
    }
}
