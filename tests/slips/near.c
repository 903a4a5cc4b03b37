/* Most legs are short, so this core searches the 7x7 cells around the shark inside one word, and
 * remembers the answer. A longer leg floods the rows. Once nothing blocks the shark, a leg is a
 * Manhattan distance. */
#include "shark.h"

#include <immintrin.h>
#include <string.h>

#define FAST __attribute__((target("avx2,bmi,bmi2,lzcnt")))

enum { PAD = 3, ROWS = SHARK_MAX_SIDE + 2 * PAD, SLOTS = 64 };

typedef struct {
    uint64_t food, open;
    uint32_t hash;
    uint8_t leg, bit; /* A leg of 0 means that the prey is further off. */
} memo;

FAST static inline uint64_t window(const uint32_t *rows, int row, int col) {
    uint64_t bits = 0;
    for (int i = 0; i < 7; i++)
        bits |= (uint64_t)(rows[row - PAD + i] >> (col - PAD) & 0x7F) << 8 * i;
    return bits;
}

/* This is exact for as long as the flood cannot have left the window. */
FAST static inline const memo *nearby(memo *table, uint64_t food, uint64_t open) {
    const uint64_t rim = 0x7F41414141417FULL;
    uint32_t hash = (uint32_t)_mm_crc32_u64(_mm_crc32_u64(1, food), open);
    memo *known = &table[hash % SLOTS];
    if (known->hash == hash && known->food == food && known->open == open)
        return known;
    *known = (memo){food, open, hash, 0, 0};
    uint64_t reach = 1ULL << 27, before = 0;
    for (int leg = 1; reach != before && !(reach & rim); leg++) {
        before = reach;
        reach = (reach | reach << 1 | reach >> 1 | reach << 8 | reach >> 8) & open;
        if (reach & food) {
            known->leg = (uint8_t)leg;
            known->bit = (uint8_t)_tzcnt_u64(reach & food);
            break;
        }
    }
    return known;
}

static int flood(const uint32_t *open, const uint32_t *food, int side, int *row, int *col) {
    uint32_t reach[ROWS] = {0};
    reach[*row] = 1U << *col;
    for (int leg = 1, low = *row, high = low;; leg++) {
        low -= low > PAD && reach[low];
        high += high < side + PAD - 1 && reach[high];
        uint32_t above = 0, grown = 0;
        for (int at = low; at <= high; at++) {
            uint32_t old = reach[at];
            uint32_t now = (old | old << 1 | old >> 1 | above | reach[at + 1]) & open[at];
            if (now & food[at]) {
                *row = at;
                *col = __builtin_ctz(now & food[at]);
                return leg;
            }
            grown |= old ^ now;
            above = old;
            reach[at] = now;
        }
        if (!grown)
            return 0;
    }
}

/* Goes through the rows outward from the shark, and takes the nearest fish on either side in each.
 * A key orders by distance, row and column. */
FAST static inline int straight(const uint32_t *food, int side, int *row, int *col) {
    const int none_yet = 2 * 20 << 10;
    int best = none_yet;
    for (int down = 0; down < side && down <= best >> 10; down++) {
        for (int at = *row - down; at <= *row + down; at += down ? 2 * down : 1) {
            if (at < PAD || at >= side + PAD || !food[at])
                continue;
            int left = (int)_lzcnt_u32(food[at] << (31 - *col));
            int right = (int)_tzcnt_u32(food[at] >> *col);
            int key = left <= right ? (down + left) << 10 | at << 5 | (*col - left)
                                    : (down + right) << 10 | at << 5 | (*col + right);
            best = key < best ? key : best;
        }
    }
    if (best == none_yet)
        return 0;
    *row = best >> 5 & 31;
    *col = best & 31;
    return best >> 10;
}

FAST static inline void gather(uint32_t *rows, const uint8_t *cells, int side, int fish) {
    for (int row = 0; row < side; row++) {
        __m256i line = _mm256_loadu_si256((const __m256i *)(cells + row * side));
        __m256i same = _mm256_cmpeq_epi8(_mm256_set1_epi8((char)fish), line);
        rows[row + PAD] |= _bzhi_u32((unsigned)_mm256_movemask_epi8(same), (unsigned)side) << PAD;
    }
}

FAST int shark_solve(const shark_board *board, shark_trace *trace) {
    int side = board->side;
    uint8_t cells[SHARK_MAX_CELLS + sizeof(__m256i)] = {0};
    memcpy(cells, board->cells, SHARK_MAX_CELLS);
    int start = (int)((uint8_t *)memchr(cells, SHARK_MARK, SHARK_MAX_CELLS) - cells);
    int row = start / side + PAD, col = start % side + PAD;
    int size = SHARK_START_SIZE, eaten = 0, total = 0, meals = 0;
    uint32_t open[ROWS] = {0}, food[ROWS] = {0};
    memo table[SLOTS] = {{0}};
    cells[start] = 0;
    for (int fish = 0; fish <= size; fish++)
        gather(open, cells, side, fish);
    gather(food, cells, side, 1);

    for (;; meals++) {
        int leg = 1;
        if (food[row - 1] >> col & 1) {
            row--;
        } else if (food[row] >> (col - 1) & 1) {
            col--;
        } else if (food[row] >> (col + 1) & 1) {
            col++;
        } else if (food[row + 1] >> col & 1) {
            row++;
        } else if (size > 5) {
            leg = straight(food, side, &row, &col);
        } else {
            const memo *known = nearby(table, window(food, row, col), window(open, row, col));
            leg = known->leg;
            if (leg) {
                row += known->bit / 8 - PAD;
                col += known->bit % 8 - PAD;
            } else {
                leg = flood(open, food, side, &row, &col);
            }
        }
        if (!leg)
            break;
        if (trace)
            trace->meals[meals] = (shark_meal){row - PAD, col - PAD, leg};
        total += leg;
        food[row] &= ~(1U << col);
        if (++eaten == size && size < 7) {
            gather(food, cells, side, size++);
            gather(open, cells, side, size);
            eaten = 0;
        }
    }
    if (trace)
        trace->count = meals;
    return total;
}
