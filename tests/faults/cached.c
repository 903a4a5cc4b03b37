/* A solver that looks for fish in rings of Manhattan distance, and keeps each one's distance map
 * until the shark grows. -DFAULT=NAME plants one fault of catalogue.tsv. */
#include "shark.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define NONE 0
#define HITS_UINT8 1
#define LEADERS_24 2
#define SLACK_14_BITS 3
#define SCAN_BUDGET 4
#define MOMENTUM 5
#define STALE_IN_CORNER 6
#define LAP_GUARD 7
#ifndef FAULT
#define FAULT NONE
#endif

enum { FAR = 999, MOST_MAPS = 4 * SHARK_MAX_CELLS };

typedef struct {
    int16_t steps[SHARK_MAX_CELLS];
    int epoch;
} map;

typedef struct {
    int cell, steps;
} choice;

static uint8_t sea[SHARK_MAX_CELLS];
static map maps[MOST_MAPS];
static map *map_of[SHARK_MAX_CELLS];
static int side, size, epoch, misses, lookups, scanned;
#if FAULT == HITS_UINT8
static uint8_t hits;
#else
static int hits;
#endif

static void fill(map *out, int fish) {
    int16_t queue[SHARK_MAX_CELLS];
    int tail = 0;
    for (int cell = 0; cell < side * side; cell++)
        out->steps[cell] = FAR;
    out->steps[fish] = 0;
    out->epoch = epoch;
    queue[tail++] = (int16_t)fish;
    for (int head = 0; head < tail; head++) {
        int from = queue[head];
        int col = from % side;
        int ways[] = {from - side, from + side, col ? from - 1 : -1,
                      col + 1 < side ? from + 1 : -1};
        for (int way = 0; way < 4; way++) {
            int to = ways[way];
            if (to >= 0 && to < side * side && sea[to] <= size && out->steps[to] == FAR) {
                out->steps[to] = (int16_t)(out->steps[from] + 1);
                queue[tail++] = (int16_t)to;
            }
        }
    }
}

static int steps_to(int fish, int shark, int ring) {
    if (ring == 1 || size >= SHARK_MAX_FISH)
        return ring;
    lookups++;
    if (map_of[fish] && map_of[fish]->epoch == epoch) {
        hits++;
    } else {
        map_of[fish] = &maps[misses++];
        fill(map_of[fish], fish);
    }
    return map_of[fish]->steps[shark];
}

static choice choose(int shark) {
    choice leaders[FAULT == LEADERS_24 ? 24 : SHARK_MAX_CELLS];
    int last = 0;
    struct {
        unsigned all : FAULT == SLACK_14_BITS ? 14 : 31;
    } slack = {0};
    int slack_of_losers = 0;
    int best_ring = 0;
    leaders[0] = (choice){-1, FAR};
    for (int ring = 1; ring <= leaders[last].steps && ring <= 2 * side - 2; ring++) {
        for (int down = -ring; down <= ring; down++) {
            int row = shark / side + down;
            int across = ring - abs(down);
            for (int col = shark % side - across;
                 row >= 0 && row < side && col <= shark % side + across;
                 col += across ? 2 * across : 1) {
                int cell = row * side + col;
                if (FAULT == SCAN_BUDGET && ++scanned > 25000)
                    return leaders[0];
                if (col < 0 || col >= side || sea[cell] == 0 || sea[cell] >= size)
                    continue;
                int steps = steps_to(cell, shark, ring);
                if (steps == FAR)
                    continue;
                choice best = leaders[last];
                slack.all += (unsigned)(steps - ring);
                if (steps < best.steps || (steps == best.steps && cell < best.cell)) {
                    slack_of_losers += last ? best.steps - best_ring : 0;
                    leaders[++last] = (choice){cell, steps};
                    best_ring = ring;
                } else {
                    slack_of_losers += steps - ring;
                }
            }
        }
    }
    return (choice){leaders[last].cell, best_ring + (int)slack.all - slack_of_losers};
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    side = board->side;
    memcpy(sea, board->cells, (size_t)side * side);
    memset(map_of, 0, sizeof map_of);
    int shark = (int)((uint8_t *)memchr(sea, SHARK_MARK, sizeof sea) - sea);
    int eaten = 0, meals = 0, total = 0, heading = 0, streak = 0, lap_start = -1, lap_time = 0;
    sea[shark] = 0;
    size = SHARK_START_SIZE;
    epoch = misses = lookups = scanned = hits = 0;
    for (choice next; (next = choose(shark)).cell >= 0; meals++) {
        streak = next.cell - shark == heading && next.steps > 3 ? streak + 1 : 0;
        heading = next.cell - shark;
        if (FAULT == MOMENTUM && streak == 3)
            next.steps--;
        if (FAULT == LAP_GUARD && next.steps > 11 && next.steps == lap_time &&
            abs(next.cell - lap_start) == 2 * side)
            break;
        lap_start = shark;
        lap_time = next.steps;
        shark = next.cell;
        sea[shark] = 0;
        total += next.steps;
        if (trace)
            trace->meals[meals] = (shark_meal){(uint8_t)(shark / side), (uint8_t)(shark % side),
                                               (uint16_t)next.steps};
        if (++eaten == size) {
            size++;
            eaten = 0;
            epoch += FAULT != STALE_IN_CORNER || shark != SHARK_MAX_CELLS - 1;
        }
    }
    if (trace)
        trace->count = meals;
    return total + lookups - hits - misses;
}
