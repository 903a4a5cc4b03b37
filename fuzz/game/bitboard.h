/* A bitboard is a set of cells, with one 32-bit word a row. A flood is a breadth-first search on
 * bitboards, which takes a whole layer at each step. */
#ifndef SHARK_BITBOARD_H
#define SHARK_BITBOARD_H

#include "shark.h"

#include <stdbool.h>

enum {
    BITBOARD_LANES = 4,
    BITBOARD_BANKS = (SHARK_MAX_SIDE + BITBOARD_LANES - 1) / BITBOARD_LANES
};
enum { BITBOARD_WORDS = BITBOARD_BANKS * BITBOARD_LANES };
_Static_assert(SHARK_MAX_SIDE <= 28,
               "a row must fit a 32-bit word, and bitboard_count sums all the rows in bytes");

typedef uint32_t bank __attribute__((vector_size(16)));

/* Rows are dealt in turn to banks of four words. A bank is one vector register on any processor,
 * and the rows above and below are then mostly in the same lane of another. */
typedef union {
    uint32_t words[BITBOARD_WORDS];
    bank banks[BITBOARD_BANKS];
} bitboard;

typedef struct {
    int row, col;
} spot;

/* They lead to a cell's neighbours, in reading order. */
static const spot four_steps[4] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};

static inline int bitboard_slot(int row) {
    return (int)((unsigned)row % BITBOARD_BANKS * BITBOARD_LANES + (unsigned)row / BITBOARD_BANKS);
}

/* Rows and cells off the board are empty. */
static inline uint32_t bitboard_row(const bitboard *set, int row) {
    return (unsigned)row < SHARK_MAX_SIDE ? set->words[bitboard_slot(row)] : 0;
}

static inline bool bitboard_has(const bitboard *set, spot at) {
    return (unsigned)at.col < SHARK_MAX_SIDE && bitboard_row(set, at.row) >> at.col & 1;
}

static inline void bitboard_flip(bitboard *set, spot at) {
    set->words[bitboard_slot(at.row)] ^= 1U << at.col;
}

static inline bitboard bitboard_and(const bitboard *a, const bitboard *b) {
    bitboard both;
    for (int i = 0; i < BITBOARD_WORDS; i++)
        both.words[i] = a->words[i] & b->words[i];
    return both;
}

static inline void bitboard_add(bitboard *set, const bitboard *more) {
    for (int i = 0; i < BITBOARD_WORDS; i++)
        set->words[i] |= more->words[i];
}

static inline void bitboard_remove(bitboard *set, const bitboard *less) {
    for (int i = 0; i < BITBOARD_WORDS; i++)
        set->words[i] &= ~less->words[i];
}

/* Adds bits in parallel fields: the baseline x86-64 has no instruction for this. */
static inline int bitboard_count(const bitboard *set) {
    uint32_t bytes = 0;
    for (int i = 0; i < BITBOARD_WORDS; i++) {
        uint32_t pairs = set->words[i] - (set->words[i] >> 1 & 0x55555555U);
        uint32_t nibbles = (pairs & 0x33333333U) + (pairs >> 2 & 0x33333333U);
        bytes += (nibbles + (nibbles >> 4)) & 0x0F0F0F0FU;
    }
    return (int)((bytes & 0xFF) + (bytes >> 8 & 0xFF) + (bytes >> 16 & 0xFF) + (bytes >> 24));
}

/* Returns the cell with `skip` cells before it in reading order. The set must hold that many
 * more. */
static inline spot bitboard_nth(const bitboard *set, int skip) {
    for (int row = 0; row < SHARK_MAX_SIDE; row++)
        for (uint32_t bits = bitboard_row(set, row); bits; bits &= bits - 1)
            if (skip-- == 0)
                return (spot){row, __builtin_ctz(bits)};
    return (spot){0, 0};
}

/* ---- flood.c */

typedef struct {
    int depth; /* This is the last layer that holds a cell. Layer 0 is the start. */
    bool hit;  /* That layer holds a goal. */
    int widths[SHARK_MAX_CELLS + 1];
    bitboard layers[SHARK_MAX_CELLS + 1];
} flood;

/* Spreads from `from` through `open`, until a layer holds one of `goals` or nothing is left. */
void flood_layers(flood *out, spot from, const bitboard *open, const bitboard *goals);

/* These are the parts of a flood, which inline into a caller that keeps no layers. */
#define FLOOD_PART __attribute__((always_inline)) static inline
#define FOR_UNROLLED(index, count)                                                                 \
    _Pragma("GCC unroll 9") for (int(index) = 0; (index) < (count); (index)++)
#define FOR_EACH_BANK FOR_UNROLLED (i, BITBOARD_BANKS)

FLOOD_PART bool is_zero(bank lanes) {
    typedef uint64_t halves __attribute__((vector_size(16)));
    return !(((halves)lanes)[0] | ((halves)lanes)[1]);
}

/* The first layer is made in registers, since a wide load just after a narrow store would stall. */
FLOOD_PART void flood_start(bank layer[], bank unseen[], spot from, const bitboard *open) {
    bank rows = (bank){0, 1, 2, 3} * BITBOARD_BANKS - (uint32_t)from.row;
    FOR_EACH_BANK {
        layer[i] = (bank)(rows + (uint32_t)i == 0) & 1U << from.col;
        unseen[i] = open->banks[i] & ~layer[i];
    }
}

/* Replaces a layer by the next. Returns whether that holds a cell. */
FLOOD_PART bool flood_step(bank layer[], bank unseen[]) {
    bank last = layer[BITBOARD_BANKS - 1];
    bank above = {0, last[0], last[1], last[2]};
    bank last_below = {layer[0][1], layer[0][2], layer[0][3], 0};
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

FLOOD_PART bool flood_touches(const bank layer[], const bitboard *goals) {
    bank any = {0};
    FOR_EACH_BANK any |= layer[i] & goals->banks[i];
    return !is_zero(any);
}

/* Writes a shortest path to `to`, which lies in layer `distance`. path[0] is the start. */
void flood_path(const flood *search, spot to, int distance, spot path[]);

#endif
