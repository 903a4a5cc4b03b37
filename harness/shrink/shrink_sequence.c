#include "shrink/shrink.h"

/* Boards are shrunk one by one, which is only worth it in a sequence that someone would read. */
enum { MOST_STEPS_TO_SIMPLIFY = 8 };

typedef struct {
    sequence *best;
    sequence_test *test;
    void *context;
    bool stopped;
    bool simplified; /* a board has, in this round */
    size_t current;  /* the step whose board is being shrunk */
} shrinker;

static step step_number(const shrinker *self, size_t index) {
    return *sequence_tail(*self->best, self->best->count - index).first;
}

/* Takes the candidate over. */
static bool offer(shrinker *self, sequence candidate) {
    shrink_reply reply = self->stopped ? SHRINK_STOP : self->test(&candidate, self->context);
    self->stopped = reply == SHRINK_STOP;
    if (reply != SHRINK_ACCEPT) {
        sequence_clear(&candidate);
        return false;
    }
    sequence_clear(self->best);
    *self->best = candidate;
    return true;
}

/* Tries the best sequence with `count` steps from `first` replaced by `with`, or by nothing. */
static bool try_replacing(shrinker *self, size_t first, size_t count, const step *with) {
    if (self->stopped || first + count > self->best->count)
        return false;
    sequence candidate = {0};
    size_t index = 0;
    for (step *at = self->best->first; at; at = next_step(*self->best, at), index++) {
        if (index == first && with)
            sequence_append(&candidate, with);
        if (index < first || index >= first + count)
            sequence_append(&candidate, at);
    }
    return offer(self, candidate);
}

/* Where the boards must keep their difference in size, none of them can shrink alone. */
static bool narrow_all(shrinker *self) {
    sequence candidate = {0};
    for (step *at = self->best->first; at; at = next_step(*self->best, at)) {
        if (at->board.side == SHARK_MIN_SIDE) {
            sequence_clear(&candidate);
            return false;
        }
        step narrower = {at->times, at->style, scale_board(&at->board, at->board.side - 1)};
        sequence_append(&candidate, &narrower);
    }
    return offer(self, candidate);
}

/* Where only the number of calls matters, one board will do for all of them. */
static void repeat_one_board(shrinker *self) {
    if (self->best->count == 1)
        return;
    step last = *self->best->last;
    last.times = (uint32_t)(2 * sequence_length(*self->best));
    step tiny = {last.times, last.style, {SHARK_MIN_SIDE, {SHARK_MARK}}};
    if (!try_replacing(self, 0, self->best->count, &tiny))
        try_replacing(self, 0, self->best->count, &last);
}

static void drop_steps(shrinker *self) {
    for (size_t count = (self->best->count + 1) / 2; count >= 1; count /= 2) {
        size_t first = 0;
        while (first + count < self->best->count && !self->stopped)
            if (!try_replacing(self, first, count, NULL))
                first += count;
    }
}

/* Tries a single call, and then bisects. */
static void lower_repeats(shrinker *self, size_t index) {
    uint32_t least = 1;
    while (index < self->best->count && !self->stopped) {
        step fewer = step_number(self, index);
        if (least >= fewer.times)
            return;
        fewer.times = least == 1 ? 1 : least + (fewer.times - least) / 2;
        if (!try_replacing(self, index, 1, &fewer))
            least = fewer.times + 1;
    }
}

static shrink_reply test_board(const shark_board *candidate, void *context) {
    shrinker *self = context;
    if (self->current >= self->best->count)
        return SHRINK_STOP;
    step simpler = step_number(self, self->current);
    simpler.board = *candidate;
    if (!try_replacing(self, self->current, 1, &simpler))
        return self->stopped ? SHRINK_STOP : SHRINK_REJECT;
    self->simplified = true;
    return SHRINK_ACCEPT;
}

static void simplify_boards(shrinker *self) {
    for (size_t left = self->best->count; left > 0; left--) {
        self->current = left - 1;
        if (self->current >= self->best->count)
            continue;
        shark_board board = step_number(self, self->current).board;
        lower_repeats(self, self->current);
        shrink_board(&board, test_board, self);
    }
}

void shrink_sequence(sequence *calls, sequence_test *test, void *context) {
    shrinker self = {.best = calls, .test = test, .context = context};
    do {
        self.simplified = false;
        repeat_one_board(&self);
        drop_steps(&self);
        while (narrow_all(&self))
            self.simplified = true;
        if (calls->count <= MOST_STEPS_TO_SIMPLIFY)
            simplify_boards(&self);
    } while (self.simplified && calls->count > 1 && !self.stopped);
}
