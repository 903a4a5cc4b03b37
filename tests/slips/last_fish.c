/* A core with shortcuts. In open water it needs no search, it steers straight for a last fish with
 * A*, and otherwise it searches through a ring whose entries hold their own distance. */
#include "shark.h"

#include <stdlib.h>
#include <string.h>

enum { STRIDE = SHARK_MAX_SIDE + 2, GRID = STRIDE * STRIDE, WALL = 99, SIZES = 8 };
enum { RING = 256, STACK = 800, FEW_FISH = 12, FAR = 1000 };

typedef struct {
    uint8_t fish[GRID];
    uint16_t seen[GRID], stamp;
    uint16_t food[SHARK_MAX_CELLS], place[GRID];
    int food_count, walls[SIZES], size;
} sea;

typedef struct {
    int cell, distance;
} meal;

static const int steps[] = {-STRIDE, -1, 1, STRIDE};

static int manhattan(int from, int to) {
    return abs(from / STRIDE - to / STRIDE) + abs(from % STRIDE - to % STRIDE);
}

static void grow(sea *water) {
    for (int cell = STRIDE; cell < GRID - STRIDE; cell++)
        if (water->fish[cell] == water->size) {
            water->place[cell] = water->food_count;
            water->food[water->food_count++] = cell;
        }
    water->size++;
}

static meal across_open_water(const sea *water, int from) {
    int best = FAR * GRID;
    for (int i = 0; i < water->food_count; i++) {
        int key = manhattan(from, water->food[i]) * GRID + water->food[i];
        best = key < best ? key : best;
    }
    return (meal){best % GRID, best / GRID};
}

/* A step toward the fish keeps the estimate, and any other raises it by 2. */
static meal toward_last_fish(sea *water, int from) {
    uint16_t stacks[2][STACK];
    int heights[2] = {1, 0};
    int goal = water->food[0];
    stacks[0][0] = from;
    for (int detours = 0; heights[detours % 2] > 0; detours++)
        for (int now = detours % 2; heights[now] > 0;) {
            int cell = stacks[now][--heights[now]];
            if (cell == goal)
                return (meal){goal, manhattan(from, goal) + 2 * detours};
            if (water->seen[cell] == water->stamp)
                continue;
            water->seen[cell] = water->stamp;
            for (int way = 0; way < 4; way++) {
                int next = cell + steps[way];
                int stack = now ^ (manhattan(next, goal) > manhattan(cell, goal));
                if (water->fish[next] <= water->size && water->seen[next] != water->stamp)
                    stacks[stack][heights[stack]++] = next;
            }
        }
    return (meal){0, 0};
}

static meal breadth_first(sea *water, int from) {
    struct {
        unsigned cell : 9, distance : 9;
    } ring[RING];
    unsigned head = 0;
    unsigned tail = 1;
    ring[0].cell = from;
    ring[0].distance = 0;
    water->seen[from] = water->stamp;
    meal best = {GRID, FAR};
    while (head != tail && ring[head % RING].distance < best.distance) {
        int cell = ring[head % RING].cell;
        int distance = ring[head++ % RING].distance + 1;
        for (int way = 0; way < 4; way++) {
            int next = cell + steps[way];
            if (water->fish[next] > water->size || water->seen[next] == water->stamp)
                continue;
            water->seen[next] = water->stamp;
            if (water->fish[next] && water->fish[next] < water->size && next < best.cell)
                best = (meal){next, distance};
            ring[tail % RING].cell = next;
            ring[tail++ % RING].distance = distance;
        }
    }
    return best.cell < GRID ? best : (meal){0, 0};
}

static meal find_prey(sea *water, int from) {
    int walls = 0;
    for (int size = water->size + 1; size <= SHARK_MAX_FISH; size++)
        walls += water->walls[size];
    if (walls == 0 && water->food_count <= FEW_FISH)
        return across_open_water(water, from);
    water->stamp++;
    return water->food_count == 1 ? toward_last_fish(water, from) : breadth_first(water, from);
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    sea water = {.size = 1};
    meal shark = {0, 0};
    memset(water.fish, WALL, sizeof water.fish);
    for (int i = 0; i < board->side * board->side; i++) {
        int cell = (i / board->side + 1) * STRIDE + i % board->side + 1;
        shark.cell = board->cells[i] == SHARK_MARK ? cell : shark.cell;
        water.fish[cell] = board->cells[i] % SHARK_MARK;
        water.walls[water.fish[cell]]++;
    }
    grow(&water);
    int eaten = 0;
    int meals = 0;
    int total = 0;
    while (water.food_count > 0 && (shark = find_prey(&water, shark.cell)).distance > 0) {
        int moved = water.food[--water.food_count];
        water.food[water.place[shark.cell]] = moved;
        water.place[moved] = water.place[shark.cell];
        water.fish[shark.cell] = 0;
        total += shark.distance;
        if (trace)
            trace->meals[meals] =
                (shark_meal){shark.cell / STRIDE - 1, shark.cell % STRIDE - 1, shark.distance};
        meals++;
        if (++eaten == water.size && water.size <= SHARK_MAX_FISH) {
            grow(&water);
            eaten = 0;
        }
    }
    if (trace)
        trace->count = meals;
    return total;
}
