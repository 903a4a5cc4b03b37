#include "shrink.h"

#include <stdlib.h>
#include <string.h>

/* Boards are shrunk one by one, which is only worth it in a sequence that someone would read. */
enum { MOST_STEPS_TO_SIMPLIFY = 8 };

typedef struct {
    sequence *best;
    step *spare;
    sequence_test *test;
    void *context;
    bool stopped;
    size_t current; /* the step whose board is being shrunk */
} shrinker;

static bool offer(shrinker *self, sequence candidate) {
    shrink_reply reply = self->test(&candidate, self->context);
    self->stopped = reply == SHRINK_STOP;
    if (reply == SHRINK_ACCEPT) {
        memcpy(self->best->steps, candidate.steps, candidate.count * sizeof(step));
        self->best->count = candidate.count;
    }
    return reply == SHRINK_ACCEPT;
}

/* Tries the best sequence with `count` steps from `first` replaced by `with`, or by nothing. */
static bool attempt(shrinker *self, size_t first, size_t count, const step *with) {
    const sequence *best = self->best;
    if (self->stopped || first + count > best->count)
        return false;
    size_t rest = best->count - first - count;
    sequence candidate = {self->spare, first};
    memcpy(candidate.steps, best->steps, first * sizeof(step));
    if (with)
        candidate.steps[candidate.count++] = *with;
    memcpy(candidate.steps + candidate.count, best->steps + first + count, rest * sizeof(step));
    candidate.count += rest;
    return offer(self, candidate);
}

/* Where the boards must keep their difference in size, none of them can shrink alone. */
static bool narrow_all(shrinker *self) {
    sequence candidate = {self->spare, self->best->count};
    for (size_t i = 0; i < candidate.count; i++) {
        const step *wide = &self->best->steps[i];
        if (wide->board.side == SHARK_MIN_SIDE)
            return false;
        candidate.steps[i] = *wide;
        candidate.steps[i].board = scale_board(&wide->board, wide->board.side - 1);
    }
    return !self->stopped && offer(self, candidate);
}

/* Where only the number of calls matters, one board will do for all of them. */
static void repeat_one_board(shrinker *self) {
    if (self->best->count == 1)
        return;
    step tiny = {{SHARK_MIN_SIDE, {SHARK_MARK}}, last_step(*self->best)->once, 0};
    step last = *last_step(*self->best);
    last.times = tiny.times = (uint32_t)(2 * sequence_length(*self->best));
    if (!attempt(self, 0, self->best->count, &tiny))
        attempt(self, 0, self->best->count, &last);
}

static void drop_steps(shrinker *self) {
    for (size_t count = (self->best->count + 1) / 2; count >= 1; count /= 2)
        for (size_t first = 0; first + count < self->best->count && !self->stopped;)
            if (!attempt(self, first, count, NULL))
                first += count;
}

static void lower_repeats(shrinker *self, size_t index) {
    for (uint32_t least = 1, next = 1; index < self->best->count && !self->stopped;) {
        step fewer = self->best->steps[index];
        if (least >= fewer.times)
            return;
        fewer.times = next;
        if (!attempt(self, index, 1, &fewer))
            least = next + 1;
        next = least + (self->best->steps[index].times - least) / 2;
    }
}

static shrink_reply test_board(const shark_board *candidate, void *context) {
    shrinker *self = context;
    step simpler = self->best->steps[self->current];
    simpler.board = *candidate;
    if (attempt(self, self->current, 1, &simpler))
        return SHRINK_ACCEPT;
    return self->stopped || self->current >= self->best->count ? SHRINK_STOP : SHRINK_REJECT;
}

void shrink_sequence(sequence *calls, sequence_test *test, void *context) {
    shrinker self = {calls, calloc(calls->count, sizeof(step)), test, context, false, 0};
    for (bool changed = self.spare; changed && !self.stopped;) {
        repeat_one_board(&self);
        drop_steps(&self);
        changed = false;
        while (narrow_all(&self))
            changed = true;
        for (size_t i = calls->count; i-- > 0 && calls->count <= MOST_STEPS_TO_SIMPLIFY;) {
            shark_board board = calls->steps[self.current = i].board;
            shark_board before = board;
            lower_repeats(&self, i);
            shrink_board(&board, test_board, &self);
            changed |= calls->count > 1 && memcmp(&board, &before, sizeof board) != 0;
        }
    }
    free(self.spare);
}
