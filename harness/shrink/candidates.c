#include "shrink/shrink.h"

step step_number(const shrinker *self, size_t index) {
    return *sequence_tail(*self->best, self->best->count - index).first;
}

bool try_sequence(shrinker *self, sequence candidate) {
    uint64_t digest = sequence_digest(candidate);
    if (self->stopped || self->rejected[digest % REJECTED_SLOTS] == digest)
        return false;
    shrink_reply reply = self->how.test(&candidate, self->how.context);
    self->stopped = reply == SHRINK_STOP;
    if (reply != SHRINK_ACCEPT) {
        self->rejected[digest % REJECTED_SLOTS] = digest;
        return false;
    }
    sequence_set(self->best, candidate);
    self->current = MIN(self->current, candidate.count - 1);
    self->board = step_number(self, self->current).board;
    self->improved = true;
    return true;
}

bool try_replacing(shrinker *self, size_t first, size_t count, const step *with_or_null) {
    g_auto(sequence) candidate = {0};
    size_t index = 0;
    FOR_EACH_STEP (at, *self->best) {
        if (index == first && with_or_null)
            sequence_append(&candidate, with_or_null);
        if (index < first || index >= first + count)
            sequence_append(&candidate, at);
        index++;
    }
    return try_sequence(self, candidate);
}

bool try_board(shrinker *self, const shark_board *candidate) {
    step simpler = step_number(self, self->current);
    simpler.board = *candidate;
    return shark_board_compare(candidate, &self->board) < 0 &&
           try_replacing(self, self->current, 1, &simpler);
}
