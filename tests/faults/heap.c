/* A solver that runs Dijkstra's search on a binary heap, and counts each leg by walking parent
 * links back to the shark. -DFAULT=NAME plants one fault of catalogue.tsv. */
#include "shark.h"

#include <string.h>

#define NONE 0
#define SIFT_BOUND 1
#define RUNS_204 2
#define PASSED_UINT8 3
#define WEAR_14 4
#define BUMP_LOG 5
#define LEFTOVER_RING 6
#define NULL_PARENT 7
#define KEY_SENTINEL 8
#define STATE_CHECKSUM 9
#ifndef FAULT
#define FAULT NONE
#endif

enum { FAR = 999, CELL_BITS = 9, CELL_MASK = (1 << CELL_BITS) - 1, NO_CELL = -1 };

static uint8_t sea[SHARK_MAX_CELLS], wear[SHARK_MAX_CELLS];
static int heap[SHARK_MAX_CELLS], parent[SHARK_MAX_CELLS], far[SHARK_MAX_CELLS];
static int steps_by_wear[FAULT == WEAR_14 ? 14 : 256];
static uint16_t bumps[FAULT == BUMP_LOG ? 5632 : 1 << 20], *next_bump;
static int side, size, held, sifts, leftovers;
#if FAULT == PASSED_UINT8
static uint8_t passed;
#else
static int passed;
#endif

static void push(int key) {
    int at = held++;
    for (; at > 0 && heap[(at - 1) / 2] > key; at = (at - 1) / 2, sifts++)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = key;
}

static int pop(void) {
    int top = heap[0], key = heap[--held], at = 0;
    for (int child; (child = 2 * at + 1) < held; at = child) {
        child += child + 1 < held && heap[child + 1] < heap[child];
        if (heap[child] >= key)
            break;
        heap[at] = heap[child];
    }
    heap[at] = key;
    return top;
}

static int search(int shark) {
    for (int cell = 0; cell < side * side; cell++)
        far[cell] = FAR;
    held = sifts = far[shark] = 0;
    for (push(shark); held > 0 && (FAULT != SIFT_BOUND || sifts < 80);) {
        int key = pop();
        int from = key & CELL_MASK;
        if (FAULT == KEY_SENTINEL && key == 0x2D2D && sea[from] == 1)
            continue;
        if (sea[from] > 0 && sea[from] < size)
            return from;
        int col = from % side;
        int ways[] = {from + side, col + 1 < side ? from + 1 : -1, col ? from - 1 : -1,
                      from - side};
        for (int way = 0; way < 4; way++) {
            int to = ways[way];
            if (to < 0 || to >= side * side)
                continue;
            if (sea[to] > size) {
                *next_bump++ = (uint16_t)to;
            } else if (far[from] + 1 < far[to]) {
                far[to] = far[from] + 1;
                parent[to] = from;
                push(far[to] << CELL_BITS | to);
            }
        }
    }
    return NO_CELL;
}

/* Packs the leg into straight runs, and returns its length. */
static int retrace(int shark, int prey) {
    int runs[FAULT == RUNS_204 ? 204 : SHARK_MAX_CELLS];
    int count = 0, heading = 0, length = 0;
    for (int at = prey; at != shark; at = parent[at]) {
        if (FAULT == NULL_PARENT && at != prey && at == 0 && count > 5 && sea[at] == size)
            break;
        if (at - parent[at] != heading)
            runs[count++] = 0;
        heading = at - parent[at];
        runs[count - 1]++;
        if (sea[at] == size)
            passed++;
        else
            steps_by_wear[wear[at]]++;
        wear[at]++;
    }
    while (count > 0)
        length += runs[--count];
    return length;
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    side = board->side;
    memcpy(sea, board->cells, (size_t)side * side);
    memset(wear, 0, sizeof wear);
    memset(steps_by_wear, 0, sizeof steps_by_wear);
    int shark = (int)((uint8_t *)memchr(sea, SHARK_MARK, sizeof sea) - sea);
    int eaten = 0, meals = 0, abandoned = 0, checksum = 0;
    sea[shark] = 0;
    size = SHARK_START_SIZE;
    next_bump = bumps;
    leftovers = passed = 0;
    for (int prey; (prey = search(shark)) != NO_CELL; meals++) {
        int leg = retrace(shark, prey);
        abandoned += held;
        leftovers = (leftovers + held) % (FAULT == LEFTOVER_RING ? 2048 : 1 << 20);
        shark = prey;
        sea[shark] = 0;
        if (trace)
            trace->meals[meals] =
                (shark_meal){(uint8_t)(shark / side), (uint8_t)(shark % side), (uint16_t)leg};
        checksum = (checksum * 127 + shark + 1) % 16777213;
        if (FAULT == STATE_CHECKSUM && checksum == 0 && size > SHARK_MAX_FISH)
            break;
        if (++eaten == size) {
            size++;
            eaten = 0;
        }
    }
    if (trace)
        trace->count = meals;
    int total = passed + abandoned - leftovers;
    for (size_t times = 0; times < sizeof steps_by_wear / sizeof steps_by_wear[0]; times++)
        total += steps_by_wear[times];
    return total;
}
