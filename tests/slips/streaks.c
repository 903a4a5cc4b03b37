/* This core guesses from the game so far. A long leg that has repeated may repeat again, and a
 * large tie often leaves the next fish two steps off. A row of walls across a large board hides the
 * fish below it, which spares the last search. Few games take any of these paths. */
#include "shark.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { STRIDE = SHARK_MAX_SIDE + 2, GRID = STRIDE * STRIDE, WALL = UINT8_MAX, NO_PREY = GRID };
enum { LEAST_STREAK = 2, LEAST_STRIDE = 4, LEAST_SIDE_TO_CUT = 12, LEAST_DIAGONAL = 5 };

typedef struct {
    uint8_t fish[GRID];
    int side, size;
    int down, across, streak;  /* The last leg went so far, and so many before it did too. */
    int cut_row, cut_opens_at; /* The shark cannot pass that row until it has that size. */
    int left;                  /* This many edible fish are above the cut. */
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

static void cut_and_count(sea *water, int shark) {
    if (water->size >= water->cut_opens_at) {
        water->cut_row = water->side + 1;
        water->cut_opens_at = WALL;
        for (int row = water->side; water->side >= LEAST_SIDE_TO_CUT && row > shark / STRIDE;
             row--) {
            int least = WALL;
            for (int cell = row * STRIDE + 1; cell <= row * STRIDE + water->side; cell++)
                least = water->fish[cell] < least ? water->fish[cell] : least;
            if (least > water->size) {
                water->cut_row = row;
                water->cut_opens_at = least;
            }
        }
    }
    water->left = 0;
    for (int cell = STRIDE; cell < water->cut_row * STRIDE; cell++)
        water->left += is_food(water, cell);
}

static bool is_on_board(const sea *water, int row, int col) {
    return row >= 1 && row <= water->side && col >= 1 && col <= water->side;
}

/* Returns whether the way down or up, and then across, is open. */
static bool has_open_elbow(const sea *water, int from, int to) {
    int corner = from + water->down * STRIDE;
    for (int at = from; at != corner; at += water->down > 0 ? STRIDE : -STRIDE)
        if (!is_open(water, at))
            return false;
    for (int at = corner; at != to; at += water->across > 0 ? 1 : -1)
        if (!is_open(water, at))
            return false;
    return true;
}

static bool has_rival(const sea *water, int from, meal guess) {
    int row = from / STRIDE, col = from % STRIDE;
    for (int down = -guess.leg; down <= guess.leg; down++) {
        int width = guess.leg - abs(down);
        for (int across = -width; across <= width; across++) {
            int cell = from + down * STRIDE + across;
            bool loses_tie = abs(across) == width && cell >= guess.cell;
            if (!loses_tie && is_on_board(water, row + down, col + across) && is_food(water, cell))
                return true;
        }
    }
    return false;
}

static bool repeats_leg(const sea *water, int from, meal *guess) {
    *guess =
        (meal){from + water->down * STRIDE + water->across, abs(water->down) + abs(water->across)};
    return water->streak >= LEAST_STREAK && guess->leg >= LEAST_STRIDE &&
           is_on_board(water, from / STRIDE + water->down, from % STRIDE + water->across) &&
           is_food(water, guess->cell) && has_open_elbow(water, from, guess->cell) &&
           !has_rival(water, from, *guess);
}

static bool is_food_past(const sea *water, int from, int way, int turn) {
    bool has_way = is_open(water, from + way) || (way != turn && is_open(water, from + turn));
    return has_way && is_food(water, from + way + turn);
}

/* The shark has been eating its way down a diagonal. */
static bool goes_on_diagonally(const sea *water, int from, meal *guess) {
    static const int steps[8][2] = {{-STRIDE, -STRIDE}, {-STRIDE, -1},   {-STRIDE, 1},
                                    {-1, -1},           {1, 1},          {STRIDE, -1},
                                    {STRIDE, 1},        {STRIDE, STRIDE}};
    if (water->streak < LEAST_DIAGONAL || water->down != 1 || abs(water->across) != 1)
        return false;
    for (int way = 0; way < 4; way++)
        if (is_food(water, from + ways[way]))
            return false;
    for (int i = 0; i < 8; i++) {
        *guess = (meal){from + steps[i][0] + steps[i][1], 2};
        if (is_food_past(water, from, steps[i][0], steps[i][1]))
            return true;
    }
    return false;
}

static void note_leg(sea *water, int from, int to) {
    int down = to / STRIDE - from / STRIDE, across = to % STRIDE - from % STRIDE;
    water->streak = down == water->down && across == water->across ? water->streak + 1 : 0;
    water->down = down;
    water->across = across;
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    sea water = {.side = board->side, .size = SHARK_START_SIZE};
    int shark = read_board(&water, board);
    int eaten = 0, meals = 0, total = 0;
    for (cut_and_count(&water, shark); water.left-- > 0; meals++) {
        meal next;
        if (!repeats_leg(&water, shark, &next) && !goes_on_diagonally(&water, shark, &next))
            next = breadth_first(&water, shark);
        if (next.cell == NO_PREY)
            break;
        note_leg(&water, shark, next.cell);
        shark = next.cell;
        water.fish[shark] = 0;
        total += next.leg;
        if (trace)
            trace->meals[meals] = (shark_meal){shark / STRIDE - 1, shark % STRIDE - 1, next.leg};
        if (++eaten == water.size) {
            eaten = 0;
            water.size++;
            cut_and_count(&water, shark);
        }
    }
    if (trace)
        trace->count = meals;
    return total;
}
