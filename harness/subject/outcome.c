#include "subject/outcome.h"

#include <string.h>

bool shows_in_total(const outcome *result) {
    return !result->compared || result->got != result->expected;
}

bool same_bug(const outcome *a, const outcome *b) {
    return a->kind == b->kind && a->signature.how == b->signature.how &&
           strcmp(a->signature.error, b->signature.error) == 0 &&
           strcmp(a->signature.place, b->signature.place) == 0 &&
           strcmp(a->signature.callers, b->signature.callers) == 0;
}

void judge_answer(const shark_board *board, const answer *core, bool thorough, outcome *result) {
    result->kind = PASSED;
    result->expected = result->got = core->total;
    if (!thorough && compare_with_player(board, core) == AGREE)
        return;
    difference how = compare_answer(board, core, &result->games);
    result->compared = true;
    result->signature.how = how;
    if (how == PLAYER_DIFFERS || how == REFERENCE_DIFFERS)
        result->kind = HARNESS_FAULT;
    else if (how != AGREE)
        result->kind = WRONG_ANSWER;
    result->expected = result->games.expected.total;
    if (core->total == result->expected)
        result->got = core->total_without_trace;
}
