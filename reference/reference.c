#include "reference.h"

#include <stdbool.h>
#include <stdlib.h>

enum { UNREACHED = -1 };

typedef struct {
    int row, col;
} position;

typedef struct {
    int side;
    int fish[SHARK_MAX_SIDE][SHARK_MAX_SIDE];
    position shark;
    int size;
} state;

typedef struct {
    int distance, row, col;
} candidate;

static bool can_enter(const state *game, position at) {
    if (at.row < 0 || at.row >= game->side || at.col < 0 || at.col >= game->side)
        return false;
    return game->fish[at.row][at.col] <= game->size;
}

static bool can_eat(const state *game, int row, int col) {
    return game->fish[row][col] > 0 && game->fish[row][col] < game->size;
}

/* A breadth-first search of everything that the shark can reach. */
static void find_distances(const state *game, int distance[SHARK_MAX_SIDE][SHARK_MAX_SIDE]) {
    static const position moves[4] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (int row = 0; row < game->side; row++)
        for (int col = 0; col < game->side; col++)
            distance[row][col] = UNREACHED;

    position queue[SHARK_MAX_CELLS];
    int queued = 0;
    queue[queued++] = game->shark;
    distance[game->shark.row][game->shark.col] = 0;
    for (int done = 0; done < queued; done++) {
        position from = queue[done];
        for (int move = 0; move < 4; move++) {
            position to = {from.row + moves[move].row, from.col + moves[move].col};
            if (can_enter(game, to) && distance[to.row][to.col] == UNREACHED) {
                distance[to.row][to.col] = distance[from.row][from.col] + 1;
                queue[queued++] = to;
            }
        }
    }
}

static int nearest_then_top_then_left(const void *left, const void *right) {
    const candidate *a = left;
    const candidate *b = right;
    if (a->distance != b->distance)
        return a->distance - b->distance;
    if (a->row != b->row)
        return a->row - b->row;
    return a->col - b->col;
}

/* Returns false if no edible fish can be reached. */
static bool choose_meal(const state *game, candidate *meal) {
    int distance[SHARK_MAX_SIDE][SHARK_MAX_SIDE];
    find_distances(game, distance);

    candidate edible[SHARK_MAX_CELLS];
    size_t count = 0;
    for (int row = 0; row < game->side; row++)
        for (int col = 0; col < game->side; col++)
            if (can_eat(game, row, col) && distance[row][col] != UNREACHED)
                edible[count++] = (candidate){distance[row][col], row, col};
    if (count == 0)
        return false;

    qsort(edible, count, sizeof edible[0], nearest_then_top_then_left);
    *meal = edible[0];
    return true;
}

int reference_solve(const shark_board *board, shark_trace *trace) {
    state game = {.side = board->side, .size = SHARK_START_SIZE};
    for (int row = 0; row < game.side; row++) {
        for (int col = 0; col < game.side; col++) {
            int cell = board->cells[row * game.side + col];
            if (cell == SHARK_MARK)
                game.shark = (position){row, col};
            else
                game.fish[row][col] = cell;
        }
    }

    int total = 0;
    int meals_at_this_size = 0;
    if (trace)
        trace->count = 0;
    for (candidate meal; choose_meal(&game, &meal);) {
        total += meal.distance;
        game.shark = (position){meal.row, meal.col};
        game.fish[meal.row][meal.col] = 0;
        meals_at_this_size++;
        if (meals_at_this_size == game.size) {
            game.size++;
            meals_at_this_size = 0;
        }
        if (trace)
            trace->meals[trace->count++] =
                (shark_meal){(uint8_t)meal.row, (uint8_t)meal.col, (uint16_t)meal.distance};
    }
    return total;
}
