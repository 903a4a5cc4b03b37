/* A core with one word for each row. A search floods only the rows that its front has reached. */
#include "shark.h"

#include <string.h>

enum { ROWS = SHARK_MAX_SIDE + 2, SIZES = SHARK_MAX_FISH + 1 };

typedef struct {
    uint32_t of_size[SIZES][ROWS]; /* row r is at r + 1 */
    uint32_t open[ROWS], food[ROWS];
    uint16_t count[SIZES];
    int side, food_left;
} sea;

typedef struct {
    int row, col, distance;
} meal;

static meal read_board(sea *water, const shark_board *board) {
    meal start = {0, 0, 0};
    memset(water, 0, sizeof *water);
    water->side = board->side;
    for (int row = 1; row <= board->side; row++)
        for (int col = 0; col < board->side; col++) {
            int fish = board->cells[(row - 1) * board->side + col];
            if (fish == SHARK_MARK) {
                start = (meal){row, col, 0};
                fish = 0;
            }
            water->of_size[fish][row] |= 1U << col;
            water->count[fish]++;
        }
    for (int row = 1; row <= board->side; row++)
        water->open[row] = water->of_size[0][row] | water->of_size[1][row];
    return start;
}

static void grow_to(sea *water, int size) {
    if (size > SIZES)
        return;
    water->food_left += water->count[size - 1];
    for (int row = 1; row <= water->side; row++) {
        water->food[row] |= water->of_size[size - 1][row];
        if (size < SIZES)
            water->open[row] |= water->of_size[size][row];
    }
}

/* Most meals on a crowded board are one step away. */
static meal look_beside(const sea *water, meal from) {
    uint32_t bit = 1U << from.col;
    if (water->food[from.row - 1] & bit)
        return (meal){from.row - 1, from.col, 1};
    uint32_t sideways = water->food[from.row] & (bit << 1 | bit >> 1);
    if (sideways)
        return (meal){from.row, __builtin_ctz(sideways), 1};
    return (meal){from.row + 1, from.col, (water->food[from.row + 1] & bit) != 0};
}

static meal flood(const sea *water, meal from) {
    uint32_t seen[ROWS] = {0};
    seen[from.row] = 1U << from.col;
    int top = from.row;
    int bottom = from.row;
    for (uint16_t distance = 1;; distance++) {
        top -= top > 1;
        bottom += bottom < water->side;
        uint32_t above = seen[top - 1];
        uint32_t grew = 0;
        for (int row = top; row <= bottom; row++) {
            uint32_t here = seen[row];
            uint32_t near = here << 1 | here >> 1 | above | seen[row + 1];
            uint32_t fresh = near & water->open[row] & ~here;
            if (fresh & water->food[row])
                return (meal){row, __builtin_ctz(fresh & water->food[row]), distance};
            seen[row] = here | fresh;
            grew |= fresh;
            above = here;
        }
        if (!grew)
            return (meal){0, 0, 0};
    }
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    sea water;
    meal shark = read_board(&water, board);
    int size = SHARK_START_SIZE;
    int hunger = size;
    int meals = 0;
    uint16_t total = 0;
    grow_to(&water, size);
    for (; water.food_left > 0; water.food_left--) {
        meal next = look_beside(&water, shark);
        if (next.distance == 0)
            next = flood(&water, shark);
        if (next.distance == 0)
            break;
        shark = next;
        water.food[shark.row] &= ~(1U << shark.col);
        total += shark.distance;
        if (trace)
            trace->meals[meals] = (shark_meal){shark.row - 1, shark.col, shark.distance};
        meals++;
        if (--hunger == 0) {
            hunger = ++size;
            grow_to(&water, size);
        }
    }
    if (trace)
        trace->count = meals;
    return total;
}
