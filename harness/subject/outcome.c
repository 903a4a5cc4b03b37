#include "subject/subject.h"

bool has_failed(const outcome *result) {
    return result->kind > PASSED;
}

bool is_subjects_fault(const outcome *result) {
    return has_failed(result) && result->kind != STALE_ANSWER && result->kind != HARNESS_FAULT;
}

bool has_verdict(const outcome *result, GError **error) {
    return result->kind >= PASSED ||
           set_error(error, result->kind == UNRUNNABLE ? result->errors : "interrupted");
}

bool is_suspicion(const outcome *result) {
    return result->kind == TOO_SLOW && !result->full_time;
}

bool is_runaway(const outcome *result) {
    return result->kind == TOO_SLOW || result->kind == OUT_OF_MEMORY ||
           result->kind == OUTPUT_FLOOD;
}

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
    if (!thorough && compare_with_fast_solver(board, core) == AGREE)
        return;
    difference how = compare_answer(board, core, &result->games);
    result->compared = true;
    result->signature.how = how;
    if (how == FAST_SOLVER_DIFFERS || how == REFERENCE_DIFFERS)
        result->kind = HARNESS_FAULT;
    else if (how != AGREE)
        result->kind = WRONG_ANSWER;
    result->expected = result->games.expected.total;
    if (core->total == result->expected)
        result->got = core->total_without_trace;
}
