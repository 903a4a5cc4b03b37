#include "store/store.h"

size_t sequence_bytes(sequence calls) {
    return calls.count > 0 ? (size_t)((char *)step_after(calls.last) - (char *)calls.first) : 0;
}

uint64_t sequence_length(sequence calls) {
    uint64_t boards = 0;
    FOR_EACH_STEP (at, calls)
        boards += at->times;
    return boards;
}

uint64_t sequence_digest(sequence calls) {
    uint64_t digest = board_digest(&calls.last->board);
    if (is_single(calls))
        return digest;
    FOR_EACH_STEP (at, calls) {
        digest +=
            at->times * UINT64_C(2) + (at->style == WITHOUT_TRACE ? UINT64_C(1) << 40 : at->style);
        digest = digest * 0x9E3779B97F4A7C15U ^ board_digest(&at->board);
    }
    return digest;
}

step *sequence_step_at(sequence calls, uint64_t boards) {
    step *at = calls.first;
    for (; at != calls.last && boards > at->times; at = step_after(at))
        boards -= at->times;
    return at;
}

sequence sequence_tail(sequence calls, size_t count) {
    for (; calls.count > count; calls.count--)
        calls.first = step_after(calls.first);
    calls.capacity = 0;
    return calls;
}

void sequence_cut(sequence *calls, uint64_t boards) {
    if (boards == 0)
        return;
    step *at = calls->first;
    for (calls->count = 1; at != calls->last && boards > at->times; at = step_after(at)) {
        boards -= at->times;
        calls->count++;
    }
    at->times = (uint32_t)MIN(at->times, boards);
    calls->last = at;
}

void sequence_append(sequence *calls, const step *next) {
    /* There is always room for a whole step, so the last board can be copied like any other. */
    size_t used = sequence_bytes(*calls);
    if (used + sizeof(step) > calls->capacity) {
        calls->capacity = 2 * used + sizeof(step);
        calls->first = g_realloc(calls->first, calls->capacity);
    }
    calls->last = (step *)(void *)((char *)calls->first + used);
    *calls->last = (step){next->times, next->style, {next->board.side}};
    memcpy(calls->last->board.cells, next->board.cells,
           (size_t)next->board.side * next->board.side);
    calls->count++;
}

/* The source may be a view of `calls` itself. */
void sequence_set(sequence *calls, sequence source) {
    G_GNUC_UNUSED g_auto(sequence) old = *calls;
    *calls = (sequence){0};
    FOR_EACH_STEP (at, source)
        sequence_append(calls, at);
}

void sequence_clear(sequence *calls) {
    g_free(calls->first);
    *calls = (sequence){0};
}
