#include "shark.h"

#include <stdbool.h>
#include <string.h>

/* A border of walls around the board spares the search every bounds check. */
enum { STRIDE = SHARK_MAX_SIDE + 2, GRID = STRIDE * STRIDE, WALL = UINT8_MAX, NO_PREY = GRID };

/* A cell is stamped as it joins the queue, so one search queues each cell at most once and the ring
 * never holds more than SHARK_MAX_CELLS. A size taken from observed boards would not do: random
 * ones stay under 64 entries, and crafted ones pass 75. */
enum { RING_SLOTS = 512 };
_Static_assert((int)RING_SLOTS > (int)SHARK_MAX_CELLS, "the ring must hold a whole board");

/* A game has at most one search for each cell, so a 16-bit stamp never repeats and nothing is
 * cleared. */
typedef uint16_t search_stamp;

typedef struct {
    uint8_t fish[GRID];
    search_stamp seen[GRID];
    search_stamp stamp;
} sea;

typedef struct {
    uint16_t slots[RING_SLOTS];
    unsigned head, tail;
} ring;

typedef struct {
    int cell;
    int distance;
} prey;

static inline void push(ring *queue, int cell) {
    queue->slots[queue->tail++ % RING_SLOTS] = (uint16_t)cell;
}

static inline int pop(ring *queue) {
    return queue->slots[queue->head++ % RING_SLOTS];
}

/* Queues `cell` if it is new and open. Returns the better prey of it and `best`: cells are numbered
 * in reading order, so the lower number is the topmost, then the leftmost. */
static inline int visit(sea *water, ring *queue, int cell, int size, int best) {
    int fish = water->fish[cell];
    if (fish > size || water->seen[cell] == water->stamp)
        return best;
    water->seen[cell] = water->stamp;
    push(queue, cell);
    bool edible = fish != 0 && fish < size;
    return edible && cell < best ? cell : best;
}

/* Searches a layer at a time, and stops after the first layer that holds an edible fish. */
static prey find_prey(sea *water, int from, int size) {
    ring queue;
    queue.head = queue.tail = 0;
    water->seen[from] = ++water->stamp;
    push(&queue, from);

    int best = NO_PREY;
    int distance = 0;
    while (best == NO_PREY && queue.head != queue.tail) {
        distance++;
        for (unsigned layer_end = queue.tail; queue.head != layer_end;) {
            int cell = pop(&queue);
            best = visit(water, &queue, cell - STRIDE, size, best);
            best = visit(water, &queue, cell - 1, size, best);
            best = visit(water, &queue, cell + 1, size, best);
            best = visit(water, &queue, cell + STRIDE, size, best);
        }
    }
    return (prey){best, distance};
}

/* Returns the shark's cell, which it leaves empty. */
static int fill_sea(sea *water, const shark_board *board) {
    memset(water->fish, WALL, sizeof water->fish);
    memset(water->seen, 0, sizeof water->seen);
    water->stamp = 0;

    size_t side = board->side;
    for (size_t row = 0; row < side; row++)
        memcpy(&water->fish[(row + 1) * STRIDE + 1], &board->cells[row * side], side);
    const uint8_t *mark = memchr(water->fish, SHARK_MARK, sizeof water->fish);
    int shark = (int)(mark - water->fish);
    water->fish[shark] = 0;
    return shark;
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    sea water;
    int shark = fill_sea(&water, board);
    int size = SHARK_START_SIZE;
    int eaten = 0;
    int meals = 0;
    int total = 0;

    for (;;) {
        prey next = find_prey(&water, shark, size);
        if (next.cell == NO_PREY)
            break;
        shark = next.cell;
        water.fish[shark] = 0;
        total += next.distance;
        if (trace)
            trace->meals[meals] =
                (shark_meal){(uint8_t)(shark / STRIDE - 1), (uint8_t)(shark % STRIDE - 1),
                             (uint16_t)next.distance};
        meals++;
        if (++eaten == size) {
            size++;
            eaten = 0;
        }
    }
    if (trace)
        trace->count = meals;
    return total;
}
