/* This core is an AVX2 bitboard. Row r is lane r / 3 of register r % 3, so a step needs only two
 * permutes. */
#include "shark.h"

#include <immintrin.h>
#include <string.h>

#define FAST __attribute__((target("avx2,bmi,bmi2,popcnt")))

/* A flood that has died is noticed this late, which costs less than a look at each step. */
enum { STEPS_A_LOOK = 16 };

typedef uint32_t lanes __attribute__((vector_size(32)));

typedef struct {
    lanes a, b, c;
} plane;

FAST static inline int is_empty(lanes bits) {
    return _mm256_testz_si256((__m256i)bits, (__m256i)bits);
}

FAST static inline unsigned rows_of(lanes bits) {
    return _pdep_u32(~(unsigned)_mm256_movemask_ps((__m256)(bits == 0)), 0x249249);
}

/* Returns the cells that hold at most `size`, and counts them. */
FAST static inline plane up_to(const uint8_t *cells, int side, int size, int *count) {
    uint32_t rows[3][8] = {{0}};
    *count = 0;
    for (int row = 0; row < side; row++) {
        __m256i line = _mm256_loadu_si256((const __m256i *)(cells + row * side));
        __m256i small = _mm256_cmpgt_epi8(_mm256_set1_epi8((char)(size + 1)), line);
        rows[row % 3][row / 3] = _bzhi_u32((unsigned)_mm256_movemask_epi8(small), (unsigned)side);
        *count += __builtin_popcount(rows[row % 3][row / 3]);
    }
    plane found;
    memcpy(&found, rows, sizeof found);
    return found;
}

FAST static inline plane step(plane from, plane open) {
    lanes above = __builtin_shufflevector(from.c, from.c, 7, 0, 1, 2, 3, 4, 5, 6);
    lanes below = __builtin_shufflevector(from.a, from.a, 1, 2, 3, 4, 5, 6, 7, 0);
    return (plane){(from.a | from.a << 1 | from.a >> 1 | from.b | above) & open.a,
                   (from.b | from.b << 1 | from.b >> 1 | from.a | from.c) & open.b,
                   (from.c | from.c << 1 | from.c >> 1 | from.b | below) & open.c};
}

/* Returns one register that changes whenever the flood grows. */
FAST static inline lanes digest(plane reach) {
    return reach.a + reach.b + reach.c;
}

/* Returns the leg, or 0, and sets the fish at its end. No leg is longer than `limit`. */
FAST static inline int flood(plane reach, plane open, plane food, int limit, plane *hit) {
    lanes before = digest(reach);
    for (int leg = 1;; leg++) {
        reach = step(reach, open);
        *hit = (plane){reach.a & food.a, reach.b & food.b, reach.c & food.c};
        if (!is_empty(hit->a | hit->b | hit->c))
            return leg;
        if (leg >= limit)
            return 0;
        if (leg % STEPS_A_LOOK)
            continue;
        if (is_empty(digest(reach) ^ before))
            return 0;
        before = digest(reach);
    }
}

static inline int steps_to_far_corner(int side, int row, int col) {
    return (2 * row < side ? side - 1 - row : row) + (2 * col < side ? side - 1 - col : col);
}

FAST int shark_solve(const shark_board *board, shark_trace *trace) {
    const lanes first = {0, 3, 6, 9, 12, 15, 18, 21};
    int side = board->side;
    uint8_t cells[SHARK_MAX_CELLS + sizeof(lanes)] = {0};
    memcpy(cells, board->cells, SHARK_MAX_CELLS);
    int start = (int)((uint8_t *)memchr(cells, SHARK_MARK, SHARK_MAX_CELLS) - cells);
    int row = start / side, col = start % side;
    int size = SHARK_START_SIZE, eaten = 0, total = 0, meals = 0, water, smaller, passable;
    cells[start] = 0;
    plane sea = up_to(cells, side, 0, &water);
    plane small = up_to(cells, side, 1, &smaller);
    plane open = up_to(cells, side, 2, &passable);
    plane food = {small.a & ~sea.a, small.b & ~sea.b, small.c & ~sea.c};

    while (meals < smaller - water) {
        unsigned at = (unsigned)row, bit = 1U << col;
        plane shark = {(lanes)(first == at) & bit, (lanes)(first + 1 == at) & bit,
                       (lanes)(first + 2 == at) & bit};
        food = (plane){food.a & ~shark.a, food.b & ~shark.b, food.c & ~shark.c};
        int limit = passable;
        plane hit;
        int leg = flood(shark, open, food, limit, &hit);
        if (!leg)
            break;
        uint32_t rows[3][8];
        memcpy(rows, &hit, sizeof rows);
        row = __builtin_ctz(rows_of(hit.a) | rows_of(hit.b) << 1 | rows_of(hit.c) << 2);
        col = __builtin_ctz(rows[row % 3][row / 3]);
        if (trace)
            trace->meals[meals] = (shark_meal){row, col, leg};
        total += leg;
        meals++;
        if (++eaten == size && size < 7) {
            food.a |= open.a & ~small.a;
            food.b |= open.b & ~small.b;
            food.c |= open.c & ~small.c;
            small = open;
            smaller = passable;
            eaten = 0;
            open = up_to(cells, side, ++size, &passable);
        }
    }
    if (trace)
        trace->count = meals;
    return total;
}
