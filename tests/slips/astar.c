/* This core runs A* over a ring of four buckets. Its estimate is the Manhattan distance to the
 * nearest of up to sixteen fish, which two SSE2 registers hold. Long searches raise that estimate,
 * as in Adaptive A*. With more fish it is a plain BFS. */
#include "shark.h"

#include <emmintrin.h>
#include <string.h>

enum { STRIDE = 32, GRID = 22 * STRIDE, WALL = 0x7F, BUCKET = 512, LISTED = 16 };

/* No leg in open water is longer. In a maze, the straight estimate is of little use. */
enum { LONGEST_OPEN_LEG = 2 * SHARK_MAX_SIDE };

typedef struct {
    int size, left, listed, closed, taught;
    uint8_t cell[GRID], rows[LISTED], cols[LISTED];
    uint16_t cost[GRID];    /* It is one more than the steps from the shark, or 0 if unseen. */
    uint16_t learned[GRID]; /* No food is nearer than this. */
    uint16_t touched[SHARK_MAX_CELLS];
} sea;

static inline int is_edible(const sea *water, int cell) {
    return (unsigned)(water->cell[cell] - 1) < (unsigned)(water->size - 1);
}

static inline __m128i gaps(const uint8_t *list, int line) {
    __m128i all = _mm_loadu_si128((const __m128i *)list);
    __m128i one = _mm_set1_epi8((char)line);
    return _mm_or_si128(_mm_subs_epu8(all, one), _mm_subs_epu8(one, all));
}

static inline int estimate(const sea *water, int cell) {
    if (!water->listed)
        return water->learned[cell];
    __m128i far = _mm_adds_epu8(gaps(water->rows, cell / STRIDE), gaps(water->cols, cell % STRIDE));
    far = _mm_min_epu8(far, _mm_srli_si128(far, 8));
    far = _mm_min_epu8(far, _mm_srli_si128(far, 4));
    far = _mm_min_epu8(far, _mm_srli_si128(far, 2));
    far = _mm_min_epu8(far, _mm_srli_si128(far, 1));
    int straight = _mm_cvtsi128_si32(far) & 0xFF;
    return straight > water->learned[cell] ? straight : water->learned[cell];
}

static void list_food(sea *water, int side) {
    memset(water->rows, 0xFF, LISTED);
    memset(water->cols, 0xFF, LISTED);
    water->listed = 1;
    for (int row = 1, count = 0; row <= side; row++) {
        for (int col = 1; col <= side && count < LISTED; col++) {
            if (is_edible(water, row * STRIDE + col)) {
                water->rows[count] = (uint8_t)row;
                water->cols[count++] = (uint8_t)col;
            }
        }
    }
}

/* Returns the leg, or 0, and moves the shark. A step raises the bound by at most two, and every tie
 * at the last bound is expanded. */
static inline int search(sea *water, int *shark) {
    static const int ways[4] = {-STRIDE, -1, 1, STRIDE};
    uint16_t bucket[4][BUCKET];
    unsigned head[4] = {0};
    unsigned tail[4] = {0};
    int bound = estimate(water, *shark);
    int best = GRID;
    bucket[bound & 3][tail[bound & 3]++] = (uint16_t)*shark;
    water->touched[0] = (uint16_t)*shark;
    water->cost[*shark] = 1;
    water->closed = 1;
    for (int idle = 0; idle < 2; bound++) {
        int current = bound & 3;
        for (idle++; head[current] != tail[current]; idle = 0) {
            int from = bucket[current][head[current]++ % BUCKET];
            int cost = water->cost[from];
            if (is_edible(water, from)) {
                best = from < best ? from : best;
                continue;
            }
            for (int way = 0; way < 4; way++) {
                int to = from + ways[way];
                if (water->cell[to] > water->size ||
                    (water->cost[to] && water->cost[to] <= cost + 1))
                    continue;
                if (!water->cost[to])
                    water->touched[water->closed++] = (uint16_t)to;
                int into = (cost + estimate(water, to)) & 3;
                water->cost[to] = (uint16_t)(cost + 1);
                bucket[into][tail[into]++ % BUCKET] = (uint16_t)to;
            }
        }
        if (best < GRID) {
            *shark = best;
            return bound;
        }
    }
    return 0;
}

static void learn(sea *water, int leg) {
    for (int i = 0; i < water->closed; i++) {
        int cell = water->touched[i];
        int rest = leg + 1 - water->cost[cell];
        if (rest > water->learned[cell])
            water->learned[cell] = (uint16_t)rest;
    }
    water->taught = 1;
}

static void eat(sea *water, int prey) {
    for (int i = 0; i < water->closed; i++)
        water->cost[water->touched[i]] = 0;
    for (int i = 0; water->listed && i < LISTED; i++) {
        int is_prey = (water->rows[i] == prey / STRIDE) & (water->cols[i] == prey % STRIDE);
        water->rows[i] |= (uint8_t)-is_prey;
    }
    water->left--;
    water->cell[prey] = 0;
}

/* Eating only takes food further away, so the bounds hold until growth brings some nearer. */
static void grow(sea *water, const int count[]) {
    int new_food = count[water->size++];
    int new_ways = count[water->size];
    water->left += new_food;
    water->listed &= !new_food;
    if (water->taught && (new_food || new_ways)) {
        memset(water->learned, 0, sizeof water->learned);
        water->taught = 0;
    }
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    int side = board->side;
    int count[SHARK_MARK + 1] = {0};
    int shark = 0, eaten = 0, total = 0, meals = 0;
    sea water = {.size = SHARK_START_SIZE};
    memset(water.cell, WALL, GRID);
    for (int row = 0; row < side; row++) {
        for (int col = 0, cell = (row + 1) * STRIDE + 1; col < side; col++, cell++) {
            water.cell[cell] = board->cells[row * side + col];
            count[water.cell[cell]]++;
            if (water.cell[cell] == SHARK_MARK)
                shark = cell;
        }
    }
    water.cell[shark] = 0;

    for (water.left = count[1]; water.left; meals++) {
        if (!water.listed && water.left <= LISTED)
            list_food(&water, side);
        int leg = search(&water, &shark);
        if (!leg)
            break;
        if (leg > LONGEST_OPEN_LEG)
            learn(&water, leg);
        eat(&water, shark);
        if (trace)
            trace->meals[meals] = (shark_meal){shark / STRIDE - 1, shark % STRIDE - 1, leg};
        total += leg;
        if (++eaten == water.size && water.size <= SHARK_MAX_FISH) {
            grow(&water, count);
            eaten = 0;
        }
    }
    if (trace)
        trace->count = meals;
    return total;
}
