#include "game/flood.h"

static void start(flood *out, spot from) {
    out->depth = 0;
    out->hit = false;
    out->widths[0] = 1;
    out->layers[0] = (bitboard){{0}};
    bitboard_flip(&out->layers[0], from);
}

void flood_portable(flood *out, spot from, const bitboard *open, const bitboard *goals) {
    start(out, from);
    bitboard unseen = *open;
    while (!out->hit) {
        const bitboard *last = &out->layers[out->depth];
        bitboard next = {{0}};
        bitboard_remove(&unseen, last);
        uint32_t above = 0;
        for (int row = 0; row < SHARK_MAX_SIDE; row++) {
            uint32_t here = bitboard_row(last, row);
            uint32_t beside = above | here << 1 | here >> 1 | bitboard_row(last, row + 1);
            next.words[bitboard_slot(row)] = beside & bitboard_row(&unseen, row);
            out->hit |= (bitboard_row(&next, row) & bitboard_row(goals, row)) != 0;
            above = here;
        }
        int width = bitboard_count(&next);
        if (width == 0)
            return;
        out->layers[++out->depth] = next;
        out->widths[out->depth] = width;
    }
}

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2,popcnt")))

AVX2 static __m256i load(const bitboard *set, int bank) {
    return _mm256_loadu_si256((const void *)&set->words[(size_t)bank * BITBOARD_LANES]);
}

/* Moves the cells beside a layer out of `unseen`, and returns them. */
AVX2 static __m256i spread(__m256i above, __m256i here, __m256i below, __m256i *unseen) {
    __m256i beside = _mm256_slli_epi32(here, 1) | _mm256_srli_epi32(here, 1) | above | below;
    __m256i next = beside & *unseen;
    *unseen = _mm256_andnot_si256(beside, *unseen);
    return next;
}

/* Returns the number of cells stored. */
AVX2 static int store(bitboard *set, int bank, __m256i rows) {
    uint32_t *words = &set->words[(size_t)bank * BITBOARD_LANES];
    uint64_t pairs[4];
    _mm256_storeu_si256((void *)words, rows);
    memcpy(pairs, words, sizeof pairs);
    return __builtin_popcountll(pairs[0]) + __builtin_popcountll(pairs[1]) +
           __builtin_popcountll(pairs[2]) + __builtin_popcountll(pairs[3]);
}

AVX2 static void flood_avx2(flood *out, spot from, const bitboard *open, const bitboard *goals) {
    /* These rotate the lanes. Lane 7 holds no row, so what wraps around is empty or unused. */
    const __m256i lane_before = _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6);
    const __m256i lane_after = _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0);
    /* Built in registers: a wide load just after a narrow store would stall. */
    const __m256i rows = _mm256_setr_epi32(0, 3, 6, 9, 12, 15, 18, 21);
    const __m256i bit = _mm256_set1_epi32(1 << from.col);
    __m256i a = bit & _mm256_cmpeq_epi32(rows, _mm256_set1_epi32(from.row));
    __m256i b = bit & _mm256_cmpeq_epi32(rows, _mm256_set1_epi32(from.row - 1));
    __m256i c = bit & _mm256_cmpeq_epi32(rows, _mm256_set1_epi32(from.row - 2));
    __m256i unseen_a = _mm256_andnot_si256(a, load(open, 0));
    __m256i unseen_b = _mm256_andnot_si256(b, load(open, 1));
    __m256i unseen_c = _mm256_andnot_si256(c, load(open, 2));

    start(out, from);
    int depth = 0;
    bool hit = false;
    while (!hit) {
        __m256i next_a = spread(_mm256_permutevar8x32_epi32(c, lane_before), a, b, &unseen_a);
        __m256i next_b = spread(a, b, c, &unseen_b);
        c = spread(b, c, _mm256_permutevar8x32_epi32(a, lane_after), &unseen_c);
        a = next_a;
        b = next_b;
        if (_mm256_testz_si256(a | b | c, a | b | c))
            break;
        bitboard *layer = &out->layers[++depth];
        out->widths[depth] = store(layer, 0, a) + store(layer, 1, b) + store(layer, 2, c);
        __m256i found = (a & load(goals, 0)) | (b & load(goals, 1)) | (c & load(goals, 2));
        hit = !_mm256_testz_si256(found, found);
    }
    out->depth = depth;
    out->hit = hit;
}
#endif

flood_function *flood_fastest(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return flood_avx2;
#endif
    return flood_portable;
}

void flood_path(const flood *search, spot to, int distance, spot path[]) {
    static const spot moves[4] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    path[distance] = to;
    for (int step = distance - 1; step >= 0; step--) {
        for (int move = 0; move < 4; move++) {
            spot back = {path[step + 1].row + moves[move].row,
                         path[step + 1].col + moves[move].col};
            if (back.row >= 0 && back.col >= 0 && bitboard_has(&search->layers[step], back))
                path[step] = back;
        }
    }
}
