#include "store/sequence.h"

#include <stdlib.h>
#include <string.h>

size_t sequence_bytes(sequence calls) {
    if (calls.count == 0)
        return 0;
    return (size_t)((char *)calls.last - (char *)calls.first) + step_size(calls.last);
}

uint64_t sequence_length(sequence calls) {
    uint64_t boards = 0;
    for (step *at = calls.first; at; at = next_step(calls, at))
        boards += at->times;
    return boards;
}

step *sequence_step_at(sequence calls, uint64_t boards) {
    step *at = calls.first;
    while (at != calls.last && boards > at->times) {
        boards -= at->times;
        at = next_step(calls, at);
    }
    return at;
}

sequence sequence_tail(sequence calls, size_t count) {
    calls.capacity = 0;
    while (calls.count > count) {
        calls.first = next_step(calls, calls.first);
        calls.count--;
    }
    return calls;
}

void sequence_cut(sequence *calls, uint64_t boards) {
    size_t count = 0;
    for (step *at = calls->first; at && boards > 0; at = next_step(*calls, at)) {
        count++;
        if (at->times >= boards) {
            at->times = (uint32_t)boards;
            calls->last = at;
            calls->count = count;
            return;
        }
        boards -= at->times;
    }
}

void sequence_append(sequence *calls, const step *next) {
    /* There is always room for a whole step, so that the last board can be copied like any
     * other. */
    size_t used = sequence_bytes(*calls);
    if (used + sizeof(step) > calls->capacity) {
        calls->capacity = 2 * used + sizeof(step);
        calls->first = realloc(calls->first, calls->capacity);
    }
    if (!calls->first)
        abort();
    calls->last = (step *)(void *)((char *)calls->first + used);
    memset(calls->last, 0, sizeof(step));
    calls->last->times = next->times;
    calls->last->style = next->style;
    calls->last->board.side = next->board.side;
    memcpy(calls->last->board.cells, next->board.cells,
           (size_t)next->board.side * next->board.side);
    calls->count++;
}

sequence sequence_copy(sequence calls) {
    sequence copy = {0};
    for (step *at = calls.first; at; at = next_step(calls, at))
        sequence_append(&copy, at);
    return copy;
}

void sequence_clear(sequence *calls) {
    free(calls->first);
    *calls = (sequence){0};
}
