/* This core fills the shark's region span by span, once for each size, so it knows the fish within
 * reach. The one that is nearest as the crow flies is the prey if a staircase leads to it. Only
 * otherwise are the rows flooded. */
#include "shark.h"

#include <emmintrin.h>
#include <string.h>

enum { ROWS = SHARK_MAX_SIDE + 2, SPANS = 256 };

/* These spread bits through `open`: to higher columns by a carry, and to lower ones by doubling. */
static inline uint32_t rightward(uint32_t bits, uint32_t open) {
    return bits | (((bits + open) ^ open) & open);
}

static inline uint32_t leftward(uint32_t bits, uint32_t open) {
    for (int shift = 1; shift <= 16; shift *= 2) {
        bits |= bits >> shift & open;
        open &= open >> shift;
    }
    return bits;
}

static void fill(uint32_t *region, const uint32_t *open, int row, int col) {
    uint32_t stack[SPANS]; /* Each has a span's columns, and its row in the top byte. */
    unsigned top = 0;
    memset(region, 0, ROWS * sizeof *region);
    region[row] = leftward(rightward(1U << col, open[row]), open[row]);
    stack[top++] = (uint32_t)row << 24 | region[row];
    while (top) {
        uint32_t span = stack[--top % SPANS];
        for (uint32_t at = (span >> 24) - 1; at <= (span >> 24) + 1; at += 2) {
            for (uint32_t seeds; (seeds = span & open[at] & ~region[at]);) {
                uint32_t run = leftward(rightward(seeds & -seeds, open[at]), open[at]);
                region[at] |= run;
                stack[top++ % SPANS] = at << 24 | run;
            }
        }
    }
}

/* Returns the least key by Manhattan distance. There must be food. */
static inline int straight(const uint32_t *food, int side, int row, int col) {
    int best = 63 << 10;
    for (int down = 0; down <= best >> 10 && down < side; down++) {
        for (int at = row - down; at <= row + down; at += down ? 2 * down : 1) {
            if (at < 1 || at > side || !food[at])
                continue;
            int left = __builtin_clzll((uint64_t)food[at] << (63 - col) | 1);
            int right = __builtin_ctzll(food[at] >> col | 1ULL << 63);
            int key = left <= right ? (down + left) << 10 | at << 5 | (col - left)
                                    : (down + right) << 10 | at << 5 | (col + right);
            best = key < best ? key : best;
        }
    }
    return best;
}

/* Returns whether some path never steps away from its goal. It walks from the left end, with one
 * carry for each row. */
/* NOLINTNEXTLINE(misc-no-recursion): one call deep */
static inline int has_staircase(const uint32_t *open, int row, int col, int to_row, int to_col) {
    if (col > to_col)
        return has_staircase(open, to_row, to_col, row, col);
    uint32_t reach = rightward(1U << col, open[row]);
    for (int way = to_row > row ? 1 : -1; row != to_row;) {
        row += way;
        reach = rightward(reach & open[row], open[row]);
    }
    return (int)(reach >> to_col & 1);
}

/* Returns a key, which orders by distance, row and column. */
static inline int flood(const uint32_t *open, const uint32_t *food, int side, int row, int col) {
    uint32_t reach[ROWS] = {0};
    reach[row] = 1U << col;
    for (int leg = 1, low = row, high = row;; leg++) {
        low -= low > 1 && reach[low];
        high += high < side && reach[high];
        uint32_t above = 0;
        for (int at = low; at <= high; at++) {
            uint32_t old = reach[at];
            uint32_t now = (old | old << 1 | old >> 1 | above | reach[at + 1]) & open[at];
            if (now & food[at])
                return leg << 10 | at << 5 | __builtin_ctz(now & food[at]);
            above = old;
            reach[at] = now;
        }
    }
}

/* Adds the cells that hold that fish to `rows`. Returns whether there were any. */
static int gather(uint32_t *rows, const uint8_t *cells, int side, int fish) {
    __m128i wanted = _mm_set1_epi8((char)fish);
    uint32_t any = 0;
    for (int row = 1; row <= side; row++, cells += side) {
        const __m128i *halves = (const __m128i *)cells;
        uint32_t low = _mm_movemask_epi8(_mm_cmpeq_epi8(wanted, _mm_loadu_si128(halves)));
        uint32_t high = _mm_movemask_epi8(_mm_cmpeq_epi8(wanted, _mm_loadu_si128(halves + 1)));
        uint32_t bits = (low | high << 16) & ((1U << side) - 1);
        rows[row] |= bits;
        any |= bits;
    }
    return any != 0;
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    int side = board->side;
    uint8_t cells[SHARK_MAX_CELLS + 2 * sizeof(__m128i)] = {0};
    memcpy(cells, board->cells, SHARK_MAX_CELLS);
    int start = (int)((uint8_t *)memchr(cells, SHARK_MARK, SHARK_MAX_CELLS) - cells);
    int row = start / side + 1, col = start % side;
    int size = SHARK_START_SIZE, eaten = 0, total = 0, meals = 0, left = 0;
    uint32_t open[ROWS] = {0}, small[ROWS] = {0}, region[ROWS], food[ROWS];
    cells[start] = 0;
    for (int fish = 0; fish <= size; fish++)
        gather(open, cells, side, fish);
    gather(small, cells, side, 1);
    fill(region, open, row, col);

    for (int grown = 1;; meals++) {
        if (grown) {
            left = grown = 0;
            for (int at = 1; at <= side; at++) {
                food[at] = small[at] & region[at];
                left += __builtin_popcount(food[at]);
            }
        }
        if (!left--)
            break;
        int key = straight(food, side, row, col);
        if (key >> 10 > 1 && !has_staircase(open, row, col, key >> 5 & 31, key & 31))
            key = flood(open, food, side, row, col);
        row = key >> 5 & 31;
        col = key & 31;
        if (trace)
            trace->meals[meals] = (shark_meal){row - 1, col, key >> 10};
        total += key >> 10;
        food[row] ^= 1U << col;
        small[row] ^= 1U << col;
        if (++eaten == size && size < 7) {
            gather(small, cells, side, size++);
            eaten = 0;
            grown = 1;
            if (gather(open, cells, side, size))
                fill(region, open, row, col);
        }
    }
    if (trace)
        trace->count = meals;
    return total;
}
