/* This core holds the board in seven 64-bit words, each of three 21-bit rows. It eats a run of fish
 * along a row in one go. */
#include "shark.h"

#include <emmintrin.h>
#include <string.h>

enum { STRIDE = 21, WORDS = 7, ROW = (1 << SHARK_MAX_SIDE) - 1 };

/* It has an empty word at each end. */
typedef uint64_t plane[WORDS + 2];

static inline uint32_t row_of(const plane set, int row) {
    return (uint32_t)(set[(row + 3) / 3] >> (row + 3) % 3 * STRIDE) & ROW;
}

static inline void flip(plane set, int row, uint32_t bits) {
    set[row / 3 + 1] ^= (uint64_t)bits << row % 3 * STRIDE;
}

/* Adds the cells that hold that fish to `set`. Returns whether there were any. */
static int gather(plane set, const uint8_t *cells, int side, int fish) {
    __m128i wanted = _mm_set1_epi8((char)fish);
    uint32_t any = 0;
    for (int row = 0; row < side; row++, cells += side) {
        const __m128i *halves = (const __m128i *)cells;
        uint32_t low = _mm_movemask_epi8(_mm_cmpeq_epi8(wanted, _mm_loadu_si128(halves)));
        uint32_t high = _mm_movemask_epi8(_mm_cmpeq_epi8(wanted, _mm_loadu_si128(halves + 1)));
        uint32_t bits = (low | high << 16) & ((1U << side) - 1);
        flip(set, row, bits);
        any |= bits;
    }
    return any != 0;
}

/* Floods only the words that the front can have reached. Returns the leg, or 0. */
static int flood(const plane open, const plane food, int *row, int *col) {
    plane reach = {0};
    int low = *row / 3 + 1, high = low;
    flip(reach, *row, 1U << *col);
    for (int leg = 1;; leg++) {
        low -= low > 1 && reach[low] & ROW;
        high += high < WORDS && reach[high] >> 2 * STRIDE;
        uint64_t above = 0, grown = 0;
        for (int i = low; i <= high; i++) {
            uint64_t old = reach[i];
            uint64_t carry = above >> 2 * STRIDE | reach[i + 1] << 2 * STRIDE;
            uint64_t now = old | old << 1 | old >> 1 | old << STRIDE | old >> STRIDE | carry;
            now &= open[i];
            if (now & food[i]) {
                int bit = __builtin_ctzll(now & food[i]);
                *row = (i - 1) * 3 + bit / STRIDE;
                *col = bit % STRIDE;
                return leg;
            }
            grown = grown | (old ^ now);
            above = old;
            reach[i] = now;
        }
        if (!grown)
            return 0;
    }
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    int side = board->side;
    uint8_t cells[SHARK_MAX_CELLS + 2 * sizeof(__m128i)] = {0};
    memcpy(cells, board->cells, SHARK_MAX_CELLS);
    int start = (int)((uint8_t *)memchr(cells, SHARK_MARK, SHARK_MAX_CELLS) - cells);
    int row = start / side, col = start % side;
    int size = SHARK_START_SIZE, eaten = 0, total = 0, meals = 0;
    plane open = {0}, food = {0}, equal = {0};
    cells[start] = 0;
    for (int fish = 0; fish <= size; fish++)
        gather(open, cells, side, fish);
    gather(food, cells, side, 1);
    int growth_adds_food = gather(equal, cells, side, size);

    for (;;) {
        uint32_t here = row_of(food, row), over = row_of(food, row - 1);
        int bites = 1, leg = 1, way = 0;
        if (over >> col & 1) {
            flip(food, --row, 1U << col);
        } else if (here & 5U << col >> 1) {
            /* It goes on until the run ends, a fish shows overhead, or growth adds food. */
            uint32_t left = here & ~(over >> 1), right = here & ~(over << 1);
            int to_second_growth = 2 * size + 1 - eaten;
            int room = size > 6 ? side : growth_adds_food ? size - eaten : to_second_growth;
            way = here << 1 >> col & 1 ? -1 : 1;
            bites = way < 0 ? __builtin_clz(~(left << (32 - col)))
                            : __builtin_ctz(~(right >> (col + 1)));
            bites = bites > room ? room : bites;
            /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult) */
            flip(food, row, ((1U << bites) - 1) << (way < 0 ? col - bites : col + 1));
        } else if (row_of(food, row + 1) >> col & 1) {
            flip(food, ++row, 1U << col);
        } else if ((leg = flood(open, food, &row, &col))) {
            flip(food, row, 1U << col);
        } else {
            break;
        }

        for (int i = 0; trace && i < bites; i++)
            trace->meals[meals + i] = (shark_meal){row, col + way * (i + 1), leg};
        col += way * bites;
        total += leg * bites;
        meals += bites;
        for (eaten += bites; eaten >= size && size < 7;) {
            eaten -= size++;
            for (int i = 1; i <= WORDS; i++) {
                food[i] |= equal[i];
                equal[i] = 0;
            }
            growth_adds_food = gather(equal, cells, side, size);
            for (int i = 1; i <= WORDS; i++)
                open[i] |= equal[i];
        }
    }
    if (trace)
        trace->count = meals;
    return total;
}
