/* A core that holds the board in seven 64-bit words, with a gap after each row. */
#include "shark.h"

#include <string.h>

enum { WORDS = 7, PADDED = WORDS + 2, SIZES = SHARK_MAX_FISH + 1, NONE = -1 };

typedef struct {
    uint64_t word[PADDED]; /* the first and the last stay 0 */
} bits;

typedef struct {
    bits of_size[SIZES], open, food;
    int stride, words;
} sea;

static void flip(bits *set, int cell) {
    set->word[1 + cell / 64] ^= 1ULL << cell % 64;
}

static void add_all(bits *set, const bits *more) {
    for (int i = 1; i <= WORDS; i++)
        set->word[i] |= more->word[i];
}

static int read_board(sea *water, const shark_board *board) {
    int shark = 0;
    memset(water, 0, sizeof *water);
    water->stride = board->side + 1;
    water->words = (board->side * water->stride + 63) / 64;
    const uint8_t *fish = board->cells;
    for (int row = 0; row < board->side; row++)
        for (int col = 0; col < board->side; col++, fish++) {
            int cell = row * water->stride + col;
            if (*fish == SHARK_MARK)
                shark = cell;
            flip(&water->of_size[*fish % SHARK_MARK], cell);
        }
    for (int size = 0; size <= SHARK_START_SIZE; size++)
        add_all(&water->open, &water->of_size[size]);
    water->food = water->of_size[1];
    return shark;
}

static inline uint64_t neighbours(const uint64_t *at, int stride) {
    uint64_t sideways = at[0] << 1 | at[-1] >> 63 | at[0] >> 1 | at[1] << 63;
    uint64_t down = at[0] << stride | at[-1] >> (64 - stride);
    uint64_t up = at[0] >> stride | at[1] << (64 - stride);
    return sideways | down | up;
}

/* Only the words from `low` to `high` hold any of the front. */
static int find_prey(const sea *water, int from, int *distance) {
    bits fronts[2] = {0};
    bits unseen = water->open;
    flip(&fronts[0], from);
    flip(&unseen, from);
    int low = 1 + from / 64;
    int high = low;
    for (int steps = 1; low <= high; steps++) {
        bits *front = &fronts[~steps & 1];
        bits *next = &fronts[steps & 1];
        int first = low > 1 ? low - 1 : low;
        int last = high < water->words ? high + 1 : high;
        low = PADDED;
        high = 0;
        for (int i = first; i <= last; i++) {
            uint64_t fresh = neighbours(&front->word[i], water->stride) & unseen.word[i];
            uint64_t prey = fresh & water->food.word[i];
            if (prey) {
                *distance = steps;
                return (i - 1) * 64 + __builtin_ctzll(prey);
            }
            next->word[i] = fresh;
            unseen.word[i] ^= fresh;
            low = fresh && i < low ? i : low;
            high = fresh ? i : high;
        }
    }
    return NONE;
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    sea water;
    int shark = read_board(&water, board);
    int size = SHARK_START_SIZE;
    int grows_at = size;
    int meals = 0;
    int total = 0;
    int distance = 0;
    while ((shark = find_prey(&water, shark, &distance)) != NONE) {
        flip(&water.food, shark);
        total += distance;
        if (trace)
            trace->meals[meals] =
                (shark_meal){shark / water.stride, shark % water.stride, distance};
        if (++meals == grows_at && size < SIZES) {
            add_all(&water.food, &water.of_size[size]);
            grows_at += ++size;
            if (size < SIZES)
                add_all(&water.open, &water.of_size[size]);
        }
    }
    if (trace)
        trace->count = meals;
    return total;
}
