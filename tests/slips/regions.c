/* This core keeps a union-find over the open cells, which grows with the shark, and a packed census
 * of the fish in each region. A search starts only when it must succeed, so the flood needs no test
 * for a dead end. */
#include "shark.h"

#include <string.h>

enum { ROWS = SHARK_MAX_SIDE + 2, STRIDE = 21, GRID = ROWS * STRIDE + 1, FIELD = 10 };

/* Label 0 is a wall, and two cells that start a label never touch. */
enum { LABELS = SHARK_MAX_CELLS / 2 + 1 };

typedef struct {
    uint8_t label[GRID], up[LABELS], rank[LABELS];
    uint64_t census[LABELS];
    uint32_t open[ROWS], kind[SHARK_MARK + 1][ROWS];
    int labels;
} sea;

/* Union by rank keeps the trees flat, and a root is its own parent. So a few hops need no branch.
 */
static inline int find(const sea *water, int label) {
    for (int hop = 0; hop < 7; hop++)
        label = water->up[label];
    return label;
}

static inline int join(sea *water, int root, int other) {
    if (root == other)
        return root;
    if (water->rank[root] < water->rank[other]) {
        int lower = root;
        root = other;
        other = lower;
    }
    water->rank[root] += water->rank[root] == water->rank[other];
    water->up[other] = (uint8_t)root;
    water->census[root] += water->census[other];
    return root;
}

/* Opens every cell that holds that fish. */
static void admit(sea *water, int side, int fish) {
    static const int ways[4] = {-STRIDE, -1, 1, STRIDE};
    for (int row = 1; row <= side; row++) {
        water->open[row] |= water->kind[fish][row];
        for (uint32_t bits = water->kind[fish][row]; bits; bits &= bits - 1) {
            int cell = row * STRIDE + __builtin_ctz(bits) + 1;
            int root = 0;
            for (int way = 0, last = 0; way < 4; way++) {
                int other = water->label[cell + ways[way]];
                if (other && other != last) {
                    root = root ? join(water, root, find(water, other)) : find(water, other);
                    last = other;
                }
            }
            if (!root) {
                root = ++water->labels;
                water->up[root] = (uint8_t)root;
                water->rank[root] = 0;
                water->census[root] = 0;
            }
            water->label[cell] = (uint8_t)root;
            water->census[root] += fish ? 1ULL << (fish - 1) * FIELD : 0;
        }
    }
}

/* Returns how many fish under that size the cell's region has ever held. */
static inline int stock(const sea *water, int cell, int size) {
    int sum = 0;
    for (uint64_t census = water->census[find(water, water->label[cell])]; size > 1; size--) {
        sum += (int)(census & ((1 << FIELD) - 1));
        census >>= FIELD;
    }
    return sum;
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

int shark_solve(const shark_board *board, shark_trace *trace) {
    int side = board->side;
    const uint8_t *mark = memchr(board->cells, SHARK_MARK, SHARK_MAX_CELLS);
    int start = (int)(mark - board->cells);
    int row = start / side + 1, col = start % side;
    int size = SHARK_START_SIZE, eaten = 0, total = 0, meals = 0;
    int home = row * STRIDE + col + 1;
    sea water = {0};
    for (int down = 0; down < side; down++)
        for (int across = 0; across < side; across++)
            water.kind[board->cells[down * side + across]][down + 1] |= 1U << across;
    water.kind[0][row] |= 1U << col;
    for (int fish = 0; fish <= size; fish++)
        admit(&water, side, fish);
    uint32_t *food = water.kind[1];

    for (int within = stock(&water, home, size); meals < within; meals++) {
        int key = flood(water.open, food, side, row, col);
        row = key >> 5 & 31;
        col = key & 31;
        if (trace)
            trace->meals[meals] = (shark_meal){row - 1, col, key >> 10};
        total += key >> 10;
        food[row] ^= 1U << col;
        if (++eaten == size && size < 7) {
            for (int at = 1; at <= side; at++)
                food[at] |= water.kind[size][at];
            admit(&water, side, ++size);
            eaten = 0;
            within = stock(&water, home, size);
        }
    }
    if (trace)
        trace->count = meals;
    return total;
}
