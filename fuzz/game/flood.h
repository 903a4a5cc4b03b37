/* A breadth-first search on bitboards: a whole layer a step. */
#ifndef SHARK_FLOOD_H
#define SHARK_FLOOD_H

#include "game/bitboard.h"

typedef struct {
    int depth; /* the last layer that holds a cell; layer 0 is the start */
    bool hit;  /* whether that layer holds a goal */
    int widths[SHARK_MAX_CELLS + 1];
    bitboard layers[SHARK_MAX_CELLS + 1];
} flood;

/* Spreads from `from` through `open`, until a layer holds one of `goals` or nothing is left. */
void flood_layers(flood *out, spot from, const bitboard *open, const bitboard *goals);

/* The parts of a flood, which inline into a caller that keeps no layers. */
#define FLOOD_PART __attribute__((always_inline)) static inline
#define FOR_EACH_BANK _Pragma("GCC unroll 5") for (int i = 0; i < BITBOARD_BANKS; i++)

FLOOD_PART bool is_zero(bank lanes) {
    typedef uint64_t halves __attribute__((vector_size(16)));
    return !(((halves)lanes)[0] | ((halves)lanes)[1]);
}

/* In registers, since a wide load just after a narrow store would stall. */
FLOOD_PART void flood_start(bank layer[], bank unseen[], spot from, const bitboard *open) {
    bank rows = (bank){0, 5, 10, 15} - (uint32_t)from.row;
    FOR_EACH_BANK {
        layer[i] = (bank)(rows + (uint32_t)i == 0) & 1U << from.col;
        unseen[i] = open->banks[i] & ~layer[i];
    }
}

/* Replaces a layer by the next. Returns whether that holds a cell. */
FLOOD_PART bool flood_step(bank layer[], bank unseen[]) {
#ifdef __clang__
    bank above = __builtin_shufflevector(layer[4], (bank){0}, 4, 0, 1, 2);
    bank last_below = __builtin_shufflevector(layer[0], (bank){0}, 1, 2, 3, 4);
#else
    bank above = __builtin_shuffle((bank){0}, layer[4], (bank){3, 4, 5, 6});
    bank last_below = __builtin_shuffle(layer[0], (bank){0}, (bank){1, 2, 3, 4});
#endif
    bank any = {0};
    FOR_EACH_BANK {
        bank here = layer[i];
        bank below = i + 1 < BITBOARD_BANKS ? layer[i + 1] : last_below;
        layer[i] = (here << 1 | here >> 1 | above | below) & unseen[i];
        unseen[i] ^= layer[i];
        any |= layer[i];
        above = here;
    }
    return !is_zero(any);
}

FLOOD_PART bool flood_meets(const bank layer[], const bitboard *goals) {
    bank any = {0};
    FOR_EACH_BANK any |= layer[i] & goals->banks[i];
    return !is_zero(any);
}

/* Counting a layer's cells is much of a flood, so flood_layers is also compiled for processors that
 * have an instruction for it. Tests and the benchmark turn that off. */
extern bool flood_may_use_popcount;

/* Writes a shortest path to `to`, which lies in layer `distance`. path[0] is the start. */
void flood_path(const flood *search, spot to, int distance, spot path[]);

#endif
