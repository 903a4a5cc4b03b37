/* This core looks at the shape of the shark's region. A corridor, a loop, and a room with one
 * pillar or one fence each have distances that need no search. Few boards have such a region. */
#include "shark.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { STRIDE = SHARK_MAX_SIDE + 2, GRID = STRIDE * STRIDE, WALL = UINT8_MAX, NO_PREY = GRID };

/* A smaller region is quicker to search than to look at. */
enum { FEWEST_IN_A_LINE = 20, FEWEST_IN_A_ROOM = 64 };

typedef enum { ANY_SHAPE, CORRIDOR, LOOP, PILLAR, FENCE } shape;

typedef struct {
    uint8_t fish[GRID];
    int size;
    shape kind;
    int cells[SHARK_MAX_CELLS], count; /* Those of a corridor or a loop are in order. */
    int least_wall;                    /* The region stays as it is until the shark is so big. */
    int first_wall, last_wall;         /* These are within the room, in reading order. */
    int gate;                          /* This column is the nearest that passes the fence. */
} sea;

typedef struct {
    int cell, leg;
} meal;

static const int ways[4] = {-STRIDE, -1, 1, STRIDE};

static bool is_open(const sea *water, int cell) {
    return water->fish[cell] <= water->size;
}

static bool is_food(const sea *water, int cell) {
    return water->fish[cell] > 0 && water->fish[cell] < water->size;
}

/* Returns the shark's cell, which it leaves empty. */
static int read_board(sea *water, const shark_board *board) {
    memset(water->fish, WALL, GRID);
    for (int row = 0; row < board->side; row++)
        memcpy(&water->fish[(row + 1) * STRIDE + 1], &board->cells[row * board->side], board->side);
    uint8_t *mark = memchr(water->fish, SHARK_MARK, GRID);
    *mark = 0;
    return (int)(mark - water->fish);
}

/* This is the usual search, a layer at a time. */
static meal breadth_first(const sea *water, int from) {
    bool seen[GRID] = {false};
    int queue[SHARK_MAX_CELLS] = {from};
    seen[from] = true;
    meal best = {NO_PREY, 0};
    for (int head = 0, tail = 1; head < tail && best.cell == NO_PREY; best.leg++) {
        for (int end = tail; head < end; head++) {
            for (int way = 0; way < 4; way++) {
                int to = queue[head] + ways[way];
                if (seen[to] || !is_open(water, to))
                    continue;
                seen[to] = true;
                queue[tail++] = to;
                if (is_food(water, to) && to < best.cell)
                    best.cell = to;
            }
        }
    }
    return best;
}

static int exits_of(const sea *water, int cell) {
    int exits = 0;
    for (int way = 0; way < 4; way++)
        exits += is_open(water, cell + ways[way]);
    return exits;
}

static void list_region(sea *water, int from, bool inside[]) {
    water->cells[0] = from;
    water->count = 1;
    water->least_wall = WALL;
    inside[from] = true;
    for (int i = 0; i < water->count; i++) {
        for (int way = 0; way < 4; way++) {
            int to = water->cells[i] + ways[way];
            if (!is_open(water, to) && water->fish[to] < water->least_wall)
                water->least_wall = water->fish[to];
            if (is_open(water, to) && !inside[to]) {
                inside[to] = true;
                water->cells[water->count++] = to;
            }
        }
    }
}

static shape shape_of_line(sea *water) {
    int end = NO_PREY;
    for (int i = 0; i < water->count; i++) {
        int exits = exits_of(water, water->cells[i]);
        if (exits > 2)
            return ANY_SHAPE;
        end = exits == 1 ? water->cells[i] : end;
    }
    int at = end == NO_PREY ? water->cells[0] : end;
    for (int i = 0, before = NO_PREY; i < water->count; i++) {
        water->cells[i] = at;
        int way = 0;
        while (way < 3 && (at + ways[way] == before || !is_open(water, at + ways[way])))
            way++;
        before = at;
        at += ways[way];
    }
    return end == NO_PREY ? LOOP : CORRIDOR;
}

static shape shape_of_room(sea *water, const bool inside[]) {
    int top = STRIDE, bottom = 0, left = STRIDE, right = 0;
    for (int i = 0; i < water->count; i++) {
        int row = water->cells[i] / STRIDE, col = water->cells[i] % STRIDE;
        top = row < top ? row : top;
        bottom = row > bottom ? row : bottom;
        left = col < left ? col : left;
        right = col > right ? col : right;
    }
    int walls = 0;
    for (int row = top; row <= bottom; row++) {
        for (int cell = row * STRIDE + left; cell <= row * STRIDE + right; cell++) {
            if (inside[cell])
                continue;
            water->first_wall = walls++ ? water->first_wall : cell;
            water->last_wall = cell;
        }
    }
    if (walls == 1)
        return PILLAR;
    if (walls == 0 || water->last_wall - water->first_wall != walls - 1)
        return ANY_SHAPE;
    if (water->first_wall % STRIDE == left)
        water->gate = water->last_wall % STRIDE + 1;
    else if (water->last_wall % STRIDE == right)
        water->gate = water->first_wall % STRIDE - 1;
    else
        return ANY_SHAPE;
    return FENCE;
}

static void survey(sea *water, int from) {
    bool inside[GRID] = {false};
    list_region(water, from, inside);
    water->kind = water->count < FEWEST_IN_A_LINE ? ANY_SHAPE : shape_of_line(water);
    if (water->kind == ANY_SHAPE && water->count >= FEWEST_IN_A_ROOM)
        water->kind = shape_of_room(water, inside);
}

static int place_of(const sea *water, int cell) {
    int place = 0;
    while (water->cells[place] != cell)
        place++;
    return place;
}

static int if_food(const sea *water, int place) {
    bool has_food = place >= 0 && place < water->count && is_food(water, water->cells[place]);
    return has_food ? water->cells[place] : NO_PREY;
}

static meal along_corridor(const sea *water, int from) {
    int place = place_of(water, from);
    for (int leg = 1; leg < water->count; leg++) {
        int back = if_food(water, place - leg), forth = if_food(water, place + leg);
        if (back != NO_PREY || forth != NO_PREY)
            return (meal){back < forth ? back : forth, leg};
    }
    return (meal){NO_PREY, 0};
}

static meal around_loop(const sea *water, int from) {
    int place = place_of(water, from);
    for (int leg = 1; leg <= water->count / 2; leg++) {
        int ahead = if_food(water, (place + leg) % water->count);
        int behind = if_food(water, (place + water->count - leg) % water->count);
        if (ahead != NO_PREY || behind != NO_PREY)
            return (meal){ahead < behind ? ahead : behind, leg};
    }
    return (meal){NO_PREY, 0};
}

static bool is_between(int middle, int one, int other) {
    return (one - middle) * (other - middle) < 0;
}

static int steps_in_room(const sea *water, int from, int to) {
    int row = from / STRIDE, col = from % STRIDE, to_row = to / STRIDE, to_col = to % STRIDE;
    int wall_row = water->first_wall / STRIDE, wall_col = water->first_wall % STRIDE;
    int down = abs(to_row - row), across = abs(to_col - col);
    if (water->kind == PILLAR) {
        bool blocks_row = down == 0 && row == wall_row && is_between(wall_col, col, to_col);
        bool blocks_col = across == 0 && col == wall_col && is_between(wall_row, row, to_row);
        return down + across + 2 * (blocks_row || blocks_col);
    }
    int toward_fence = wall_col < water->gate ? -1 : 1;
    int depth = (col - water->gate) * toward_fence;
    int to_depth = (to_col - water->gate) * toward_fence;
    if (is_between(wall_row, row, to_row) && depth > 0 && to_depth > 0)
        return down + depth + to_depth;
    return down + across;
}

static meal across_room(const sea *water, int from) {
    meal best = {NO_PREY, GRID};
    for (int i = 0; i < water->count; i++) {
        int cell = water->cells[i];
        int leg = is_food(water, cell) ? steps_in_room(water, from, cell) : GRID + 1;
        if (leg < best.leg || (leg == best.leg && cell < best.cell))
            best = (meal){cell, leg};
    }
    return best;
}

static meal find_prey(const sea *water, int from) {
    if (water->kind == CORRIDOR)
        return along_corridor(water, from);
    if (water->kind == LOOP)
        return around_loop(water, from);
    return water->kind == ANY_SHAPE ? breadth_first(water, from) : across_room(water, from);
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    sea water = {.size = SHARK_START_SIZE};
    int shark = read_board(&water, board);
    int eaten = 0, meals = 0, total = 0;
    survey(&water, shark);
    for (meal next; (next = find_prey(&water, shark)).cell != NO_PREY; meals++) {
        shark = next.cell;
        water.fish[shark] = 0;
        total += next.leg;
        if (trace)
            trace->meals[meals] = (shark_meal){shark / STRIDE - 1, shark % STRIDE - 1, next.leg};
        if (++eaten == water.size) {
            eaten = 0;
            if (++water.size >= water.least_wall && water.size <= SHARK_MAX_FISH)
                survey(&water, shark);
        }
    }
    if (trace)
        trace->count = meals;
    return total;
}
