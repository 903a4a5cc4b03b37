/* A set of cells, one 32-bit word a row. */
#ifndef SHARK_BITBOARD_H
#define SHARK_BITBOARD_H

#include "shark.h"

#include <stdbool.h>

enum { BITBOARD_BANKS = 5, BITBOARD_LANES = 4, BITBOARD_WORDS = BITBOARD_BANKS * BITBOARD_LANES };

typedef uint32_t bank __attribute__((vector_size(16)));

/* Rows are dealt in turn to five banks of four words. A bank is one vector register on any
 * processor, and the rows above and below are then mostly in the same lane of another. */
typedef union {
    uint32_t words[BITBOARD_WORDS];
    bank banks[BITBOARD_BANKS];
} bitboard;

typedef struct {
    int row, col;
} spot;

static inline int bitboard_slot(int row) {
    static const uint8_t slots[SHARK_MAX_SIDE] = {0, 4, 8,  12, 16, 1, 5, 9,  13, 17,
                                                  2, 6, 10, 14, 18, 3, 7, 11, 15, 19};
    return slots[row];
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

static inline bool bitboard_is_empty(const bitboard *set) {
    uint32_t any = 0;
    for (int i = 0; i < BITBOARD_WORDS; i++)
        any |= set->words[i];
    return any == 0;
}

/* Adds bits in parallel fields: the baseline x86-64 has no instruction for this. */
static inline int bitboard_count(const bitboard *set) {
    uint32_t bytes = 0;
    for (int i = 0; i < BITBOARD_WORDS; i++) {
        uint32_t pairs = set->words[i] - (set->words[i] >> 1 & 0x55555555U);
        uint32_t nibbles = (pairs & 0x33333333U) + (pairs >> 2 & 0x33333333U);
        bytes += (nibbles + (nibbles >> 4)) & 0x0F0F0F0FU;
    }
    return (int)((bytes & 0xFF) + (bytes >> 8 & 0xFF) + (bytes >> 16 & 0xFF));
}

/* The cell with `skip` cells before it in reading order. The set must hold that many more. */
static inline spot bitboard_nth(const bitboard *set, int skip) {
    for (int row = 0; row < SHARK_MAX_SIDE; row++)
        for (uint32_t bits = bitboard_row(set, row); bits; bits &= bits - 1)
            if (skip-- == 0)
                return (spot){row, __builtin_ctz(bits)};
    return (spot){0, 0};
}

#endif
