/* A hook is what a site does when the code passes it. This file is compiled to LLVM bitcode and
 * linked into the code under test, so that a site that is not enabled costs one predicted
 * branch. */
#include "sites/site.h"

#include <string.h>

#define HOOK(name, ...)                                                                            \
    void shark_hook_##name(__VA_ARGS__);                                                           \
    __attribute__((always_inline)) void shark_hook_##name(__VA_ARGS__)
#define IS_ENABLED(at) __builtin_expect((at)->enabled, 0)
#define SMALL __attribute__((always_inline)) static inline
#define LARGE __attribute__((noinline)) static

/* An array is a ring if writing goes on from its end to its start, with reading at least this many
 * entries behind. A sweep that reads the entry before the one that it writes has fewer, and one
 * that updates each entry in place seems to be a whole lap behind. */
enum { FEWEST_IN_A_RING = 4 };

/* The compiler makes this a maximum, and not a branch that would be mispredicted. */
SMALL void raise_number(site *at, int which, double value) {
    double most = at->numbers[which];
    at->numbers[which] = value > most ? value : most;
}

HOOK(range, site *at, double value) {
    if (IS_ENABLED(at)) {
        raise_number(at, 0, value);
        raise_number(at, 1, -value);
    }
}

/* A product that wraps to zero never comes near it in size. It only gains low zero bits. */
HOOK(equality, site *at, int64_t gap) {
    if (IS_ENABLED(at)) {
        raise_number(at, 0, -fabs((double)gap));
        raise_number(at, 1, __builtin_ctzll((uint64_t)gap | (gap == 0)));
    }
}

HOOK(count, site *at, int64_t truth) {
    if (IS_ENABLED(at))
        at->numbers[1 - truth] = at->numbers[1 - truth] + 1;
}

/* The array starts at the lowest address so far, unless the pointer has jumped to another. */
HOOK(pointer, site *at, int64_t address) {
    if (IS_ENABLED(at)) {
        int64_t offset = address - at->state.pointer.first;
        bool has_jumped = address != at->state.pointer.last + 1 && (double)offset >= at->limit;
        if (offset < 0 || has_jumped)
            at->state.pointer.first = address;
        at->state.pointer.last = address;
        raise_number(at, 0, (double)(address - at->state.pointer.first));
    }
}

SMALL int64_t steps_around(int64_t from, int64_t to, int64_t slots) {
    int64_t steps = (to - from) % slots;
    return steps < 0 ? steps + slots : steps;
}

/* A ring's fill is no number in the code, so it is worked out from the addresses: the entries that
 * were written in a row, less those that reading has passed. `count` is the index before it wraps,
 * or -1 if the code does not show that. It tells a new start from a write that has come round. */
HOOK(ring_write, site *at, int64_t address, int64_t slots, int64_t array, int64_t count) {
    if (!IS_ENABLED(at))
        return;
    volatile ring_state *ring = &at->state.rings[array / slots % RING_ROWS];
    int64_t step = steps_around(ring->last_written, address, slots);
    bool goes_on = count != 0 && ring->waiting > 0 && step <= 1 && array == ring->array;
    at->wraps |= goes_on && address < ring->last_written && ring->in_a_row > slots / 2 &&
                 ring->waiting >= FEWEST_IN_A_RING && ring->waiting < ring->in_a_row &&
                 ring->waiting < slots;
    ring->waiting = goes_on ? ring->waiting + step : 1;
    ring->in_a_row = goes_on ? ring->in_a_row + step : 1;
    ring->last_written = address;
    ring->array = array;
}

HOOK(ring_read, site *at, int64_t address, int64_t slots, int64_t array) {
    if (!IS_ENABLED(at))
        return;
    volatile ring_state *ring = &at->state.rings[array / slots % RING_ROWS];
    if (array != ring->array)
        return;
    int64_t passed = steps_around(ring->last_written - ring->waiting + 1, address, slots);
    if (passed < ring->waiting) {
        ring->waiting -= passed;
        raise_number(at, 0, (double)(ring->waiting - 1));
    }
}

static double lane_value(int64_t lane, int64_t bits, lane_type type, double most_so_far) {
    union {
        uint64_t whole;
        float narrow;
        double wide;
    } value = {0};
    memcpy(&value, shark_vector + lane * bits / 8, (size_t)bits / 8);
    if (type == FLOAT_LANES)
        return bits == 32 ? value.narrow : value.wide;
    /* Signed lanes have 8 or 16 bits, and may wrap at either end. */
    if (type == SIGNED_LANES)
        return fabs((double)(bits == 8 ? (int8_t)value.whole : (int16_t)value.whole));
    uint64_t all_ones = UINT64_MAX >> (64 - bits);
    uint64_t rising = type == FALLING_LANES ? all_ones - value.whole : value.whole;
    /* A lane of all ones is a mask or an infinity, unless it has counted its way there. */
    if (rising == all_ones && most_so_far < (double)(all_ones - 1))
        return 0;
    return (double)rising;
}

LARGE void record_lanes(site *at, int64_t lanes, int64_t bits, lane_type type) {
    for (int lane = 0; lane < lanes; lane++) {
        int which = lane % SITE_NUMBERS;
        raise_number(at, which, lane_value(lane, bits, type, at->numbers[which]));
    }
}

/* The vector is in shark_vector. */
HOOK(lanes, site *at, int64_t lanes, int64_t bits, int64_t type) {
    if (IS_ENABLED(at))
        record_lanes(at, lanes, bits, (lane_type)type);
}

HOOK(entry, site *at, uint64_t key, uint64_t value) {
    if (IS_ENABLED(at))
        shark_record_entry(at, key, value);
}

HOOK(store, int64_t changed) {
    if (__builtin_expect(shark_counting_changes, 0))
        shark_changes = shark_changes + changed;
}

HOOK(loop_start, site *at) {
    if (IS_ENABLED(at)) {
        at->state.loop.rounds = 0;
        at->state.loop.changes_before_round = shark_changes;
        at->state.loop.changes_in_last_round = -1;
    }
}

/* Once a loop has converged, each round changes just as many values as the one before: none, or
 * only its scratch values. So the last round with another count is the last that was needed. */
HOOK(loop_round, site *at) {
    if (IS_ENABLED(at)) {
        int64_t round = at->state.loop.rounds + 1;
        int64_t changes = shark_changes - at->state.loop.changes_before_round;
        raise_number(at, 0,
                     changes != 0 && changes != at->state.loop.changes_in_last_round ? (double)round
                                                                                     : 0);
        raise_number(at, 1, (double)round);
        at->state.loop.rounds = round;
        at->state.loop.changes_before_round = shark_changes;
        at->state.loop.changes_in_last_round = changes;
    }
}
