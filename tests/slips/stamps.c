/* This core has padded bytes, visit stamps and a queue with no branch. In a maze, it seals dead
 * ends until the shark next grows. */
#include "shark.h"

#include <string.h>

enum { GRID = 22 * 21 + 1, WALL = 0x7F, SEALED = 0x80 };

typedef struct {
    int side, stride, size;
    uint8_t cell[GRID], seen[GRID], stamp;
    uint16_t undo[SHARK_MAX_CELLS];
    uint16_t sealed;
} sea;

/* Returns the leg, or 0, and moves the shark. */
static inline int search(sea *water, int *shark) {
    int stride = water->stride, size = water->size;
    const int ways[4] = {-stride, -1, 1, stride};
    if (!++water->stamp) {
        int bottom_right = water->side * stride + water->side;
        memset(water->seen, 0, (size_t)bottom_right + 1);
        water->stamp = 1;
    }
    uint8_t stamp = water->stamp;
    uint16_t queue[SHARK_MAX_CELLS + 1];
    unsigned head = 0, tail = 0;
    queue[tail++] = (uint16_t)*shark;
    water->seen[*shark] = stamp;
    for (int leg = 1; head != tail; leg++) {
        int best = GRID;
        for (unsigned end = tail; head != end; head++) {
            for (int from = queue[head], way = 0; way < 4; way++) {
                int to = from + ways[way];
                int fish = water->cell[to];
                int fresh = (fish <= size) & (water->seen[to] != stamp);
                queue[tail] = (uint16_t)to;
                tail += (unsigned)fresh;
                water->seen[to] = stamp;
                if (fresh && (unsigned)(fish - 1) < (unsigned)(size - 1) && to < best)
                    best = to;
            }
        }
        if (best < GRID) {
            *shark = best;
            return leg;
        }
    }
    return 0;
}

/* No shortest path enters a cell that has one way out and no food, so such cells are peeled off. */
static void seal(sea *water, int shark) {
    const int ways[4] = {-water->stride, -1, 1, water->stride};
    for (int i = water->stride + 1; i <= water->side * water->stride + water->side; i++) {
        for (int at = i; at != shark && (!water->cell[at] || water->cell[at] == water->size);) {
            int exits = 0, next = at;
            for (int way = 0; way < 4; way++) {
                if (water->cell[at + ways[way]] <= water->size) {
                    exits++;
                    next = at + ways[way];
                }
            }
            if (exits > 1)
                break;
            water->undo[water->sealed++] = (uint16_t)at;
            water->cell[at] |= SEALED;
            at = next;
        }
    }
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    int side = board->side, stride = side + 1;
    int count[SHARK_MARK + 1] = {0};
    int shark = 0, eaten = 0, total = 0, meals = 0, peeled = 0;
    sea water = {side, stride, SHARK_START_SIZE};
    memset(water.cell, WALL, GRID);
    for (int row = 0; row < side; row++) {
        for (int col = 0, cell = (row + 1) * stride + 1; col < side; col++, cell++) {
            water.cell[cell] = board->cells[row * side + col];
            count[water.cell[cell]]++;
            if (water.cell[cell] == SHARK_MARK)
                shark = cell;
        }
    }
    water.cell[shark] = 0;

    for (int left = count[1], leg; left && (leg = search(&water, &shark)); meals++) {
        if (trace)
            trace->meals[meals] = (shark_meal){shark / stride - 1, shark % stride - 1, leg};
        total += leg;
        left--;
        water.cell[shark] = 0;
        if (++eaten == water.size && water.size < 7) {
            left += count[water.size++];
            eaten = 0;
            /* A dead end stays one, unless a wall has opened or its fish has become food. */
            if (count[water.size] || count[water.size - 1]) {
                while (water.sealed > 0)
                    water.cell[water.undo[--water.sealed]] &= WALL;
                peeled = 0;
            }
        } else if (leg > 2 * side && !peeled) {
            seal(&water, shark);
            peeled = 1;
        }
    }
    if (trace)
        trace->count = meals;
    return total;
}
