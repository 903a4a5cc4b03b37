/* A solver that searches a layer at a time through a ring buffer, inside a border of walls.
 * -DFAULT=NAME plants one fault of catalogue.tsv. */
#include "shark.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define NONE 0
#define TIE_LAST 1
#define TIE_FIRST_MET 2
#define TIE_COLUMN_FIRST 3
#define TIE_ROW_ONLY 4
#define TIE_SMALLEST_FISH 5
#define MANHATTAN_COST 6
#define EQUAL_BLOCKS 7
#define EQUAL_EATEN 8
#define GROWTH_CARRIED 9
#define GROWTH_CAPPED 10
#define MARK_IS_WALL 11
#define MARK_IS_FOOD 12
#define COLUMN_ZERO 13
#define UNREACHABLE_COST 14
#define LAYER_CUT_SHORT 15
#define WALL_IS_20 16
#define INFINITY_50 17
#define INFINITY_99 18
#define INFINITY_HALF_BOARD 19
#define TIME_LIMIT_1000 20
#define DISTANCE_INT8 21
#define TOTAL_UINT8 22
#define TOTAL_10_BITS 23
#define QUEUE_UINT8 24
#define KEY_16_BITS 25
#define KEY_ROW_TIMES_16 26
#define SIZE_4_BITS 27
#define STAMP_UINT8 28
#define STAMP_SHARED 29
#define RING_64 30
#define RING_DROPS_AT_48 31
#define GRID_SHORT 32
#define COUNT_BY_SIZE 33
#define TRACE_ONE_AHEAD 34
#define TIED_LIST_32 35
#define LAYER_STARTS_128 36
#define UNREACHABLE_HANG 37
#define RETRACE_INT8_HANG 38
#ifndef FAULT
#define FAULT NONE
#endif

enum { STRIDE = SHARK_MAX_SIDE + 2, GRID = STRIDE * STRIDE, NO_PREY = GRID };
enum { WALL = FAULT == WALL_IS_20 ? 20 : UINT8_MAX, SLOTS = FAULT == RING_64 ? 64 : 512 };

typedef struct {
    uint8_t fish[GRID];
    uint16_t seen[FAULT == GRID_SHORT ? GRID - STRIDE : GRID];
    uint16_t slots[SLOTS];
    uint16_t stamp;
    unsigned head, tail;
    int size, ties, tied[32];
} sea;

typedef struct {
    int cell, distance;
} prey;

static void push(sea *water, int cell) {
    water->seen[FAULT == STAMP_SHARED ? cell % SHARK_MAX_CELLS : cell] = water->stamp;
    if (FAULT != RING_DROPS_AT_48 || water->tail - water->head < 48)
        water->slots[water->tail++ % SLOTS] = FAULT == QUEUE_UINT8 ? (uint8_t)cell : (uint16_t)cell;
}

static bool wins_tie(const sea *water, int cell, int best) {
    switch (FAULT) {
    case TIE_LAST:
        return cell > best;
    case TIE_FIRST_MET:
        return false;
    case TIE_COLUMN_FIRST:
        return cell % STRIDE * GRID + cell < best % STRIDE * GRID + best;
    case TIE_ROW_ONLY:
        return cell / STRIDE < best / STRIDE;
    case TIE_SMALLEST_FISH:
        return water->fish[cell] * GRID + cell < water->fish[best] * GRID + best;
    case KEY_ROW_TIMES_16:
        return cell / STRIDE * 16 + cell % STRIDE < best / STRIDE * 16 + best % STRIDE;
    default:
        return cell < best;
    }
}

static inline int visit(sea *water, int cell, int best) {
    if (FAULT == WALL_IS_20 && (cell < STRIDE || cell >= GRID - STRIDE))
        return best;
    if (FAULT == GRID_SHORT && water->seen[cell] == water->stamp)
        return best;
    int fish = water->fish[cell];
    if (fish + (FAULT == EQUAL_BLOCKS) > water->size &&
        (FAULT != MARK_IS_FOOD || fish != SHARK_MARK))
        return best;
    if (water->seen[FAULT == STAMP_SHARED ? cell % SHARK_MAX_CELLS : cell] == water->stamp)
        return best;
    push(water, cell);
    if (fish == 0 || fish >= water->size + (FAULT == EQUAL_EATEN))
        return best;
    if (FAULT == TIED_LIST_32)
        water->tied[water->ties++] = cell;
    return best == NO_PREY || wins_tie(water, cell, best) ? cell : best;
}

static prey describe(int from, int best, int distance) {
    if (FAULT == MANHATTAN_COST)
        distance = abs(best / STRIDE - from / STRIDE) + abs(best % STRIDE - from % STRIDE);
    if ((FAULT == INFINITY_50 && distance >= 50) || (FAULT == INFINITY_99 && distance >= 99))
        best = NO_PREY;
    if (FAULT == KEY_16_BITS)
        distance = (uint16_t)(distance * GRID + best) / GRID;
    return (prey){best, FAULT == DISTANCE_INT8 ? (int8_t)distance : distance};
}

static prey find_prey(sea *water, int from) {
    volatile unsigned starts[128];
    int best = NO_PREY, distance = 0;
    water->head = water->tail = 0;
    water->ties = 0;
    water->stamp = FAULT == STAMP_UINT8 ? (uint8_t)(water->stamp + 1) : water->stamp + 1;
    for (push(water, from); best == NO_PREY && water->head != water->tail; distance++) {
        if (FAULT == INFINITY_HALF_BOARD && distance >= SHARK_MAX_CELLS / 2 + SHARK_MAX_SIDE)
            break;
        if (FAULT == LAYER_STARTS_128)
            starts[distance] = water->head;
        for (unsigned end = water->tail;
             water->head != end && (FAULT != LAYER_CUT_SHORT || best == NO_PREY);) {
            int cell = water->slots[water->head++ % SLOTS];
            if (FAULT == QUEUE_UINT8 && cell < STRIDE)
                continue;
            best = visit(water, cell - STRIDE, best);
            best = visit(water, cell - 1, best);
            best = visit(water, cell + 1, best);
            best = visit(water, cell + STRIDE, best);
        }
    }
    (void)&starts;
    return describe(from, best, distance);
}

static int fill_sea(sea *water, const shark_board *board) {
    memset(water->fish, WALL, sizeof water->fish);
    memset(water->seen, 0, sizeof water->seen);
    water->stamp = 0;
    water->size = SHARK_START_SIZE;
    size_t side = board->side;
    for (size_t row = 0; row < side; row++)
        memcpy(&water->fish[(row + 1) * STRIDE + 1], &board->cells[row * side], side);
    int shark = (int)((uint8_t *)memchr(water->fish, SHARK_MARK, GRID) - water->fish);
    if (FAULT != MARK_IS_FOOD)
        water->fish[shark] = FAULT == MARK_IS_WALL ? WALL : 0;
    return shark;
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    sea water;
    volatile int by_size[SHARK_MAX_FISH] = {0};
    int shark = fill_sea(&water, board);
    int eaten = 0, meals = 0, total = 0;
    while (FAULT != TIME_LIMIT_1000 || total < 1000) {
        prey next = find_prey(&water, shark);
        if (FAULT == COLUMN_ZERO && meals == 0 && shark % STRIDE == 1)
            break;
        if (FAULT == UNREACHABLE_HANG && next.cell == NO_PREY && memchr(water.fish, 1, GRID))
            continue;
        if (FAULT == UNREACHABLE_COST && next.cell == NO_PREY)
            total += next.distance - 1;
        if (next.cell == NO_PREY)
            break;
        for (volatile int8_t step = 0; FAULT == RETRACE_INT8_HANG && step != next.distance;)
            step = (int8_t)(step + 1);
        shark = next.cell;
        if (FAULT == COUNT_BY_SIZE)
            by_size[water.fish[shark]]++;
        water.fish[shark] = 0;
        total = FAULT == TOTAL_UINT8 ? (uint8_t)(total + next.distance) : total + next.distance;
        if (trace && meals < SHARK_MAX_CELLS - 1)
            trace->meals[meals] =
                (shark_meal){(uint8_t)(shark / STRIDE - 1), (uint8_t)(shark % STRIDE - 1),
                             (uint16_t)next.distance};
        meals++;
        if (FAULT == TRACE_ONE_AHEAD && trace)
            trace->meals[meals].distance = 0;
        if (++eaten == water.size && (FAULT != GROWTH_CAPPED || water.size < SHARK_MAX_FISH)) {
            water.size = FAULT == SIZE_4_BITS ? (water.size + 1) % 16 : water.size + 1;
            eaten = FAULT == GROWTH_CARRIED ? eaten : 0;
        }
    }
    if (trace)
        trace->count = meals;
    return FAULT == TOTAL_10_BITS ? total & 1023 : total;
}
