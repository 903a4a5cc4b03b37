/* A solver with no queue: it sweeps a field of floats forwards and backwards until the distances
 * settle. -DFAULT=NAME plants one fault of catalogue.tsv. */
#include "shark.h"

#include <stdbool.h>

#define NONE 0
#define SWEEP_BUDGET 1
#define SORT_BUDGET 2
#define FATIGUE 3
#define SCENT_FADES 4
#ifndef FAULT
#define FAULT NONE
#endif

enum { WIDTH = SHARK_MAX_SIDE + 2, CELLS = WIDTH * WIDTH, WALL = 99, NO_CELL = -1 };
enum { SWEEPS = 96, PASSES = 38 };

static const float far_away = 1e9F;

typedef struct {
    int sea[CELLS];
    float distance[CELLS];
    int side, size;
    float horizon; /* the distance of the nearest fish so far */
} field;

static bool is_food(const field *game, int cell) {
    return game->sea[cell] > 0 && game->sea[cell] < game->size;
}

static bool relax(field *game, int cell, int one, int other) {
    float *distance = game->distance;
    float best = (distance[one] < distance[other] ? distance[one] : distance[other]) + 1;
    if (game->sea[cell] > game->size || best >= distance[cell] || best > game->horizon)
        return false;
    distance[cell] = best;
    if (is_food(game, cell))
        game->horizon = best;
    return true;
}

static bool sweep(field *game) {
    bool changed = false;
    for (int row = 1; row <= game->side; row++)
        for (int cell = row * WIDTH + 1; cell <= row * WIDTH + game->side; cell++)
            changed |= relax(game, cell, cell - 1, cell - WIDTH);
    for (int row = game->side; row >= 1; row--)
        for (int cell = row * WIDTH + game->side; cell > row * WIDTH; cell--)
            changed |= relax(game, cell, cell + 1, cell + WIDTH);
    return changed;
}

static void settle(field *game, int shark) {
    for (int cell = 0; cell < CELLS; cell++)
        game->distance[cell] = far_away;
    game->distance[shark] = 0;
    game->horizon = far_away;
    if (FAULT == SWEEP_BUDGET && game->size == SHARK_START_SIZE) {
        for (int round = 0; round < SWEEPS; round++)
            sweep(game);
        return;
    }
    while (sweep(game))
        continue;
}

/* The nearest fish are listed column by column, and then bubbled into reading order. */
static int choose(const field *game) {
    int tied[SHARK_MAX_CELLS];
    int count = 0;
    for (int col = 1; col <= game->side; col++)
        for (int cell = WIDTH + col; cell <= game->side * WIDTH + col; cell += WIDTH)
            if (game->distance[cell] == game->horizon && is_food(game, cell))
                tied[count++] = cell;
    if (game->horizon == far_away || count == 0)
        return NO_CELL;
    for (int pass = 0; count > 1 && pass < (FAULT == SORT_BUDGET ? PASSES : count); pass++) {
        for (int i = 1; i < count; i++) {
            if (tied[i] < tied[i - 1]) {
                int earlier = tied[i];
                tied[i] = tied[i - 1];
                tied[i - 1] = earlier;
            }
        }
    }
    return tied[0];
}

static int load(field *game, const shark_board *board) {
    int shark = 0;
    game->side = board->side;
    game->size = SHARK_START_SIZE;
    for (int cell = 0; cell < CELLS; cell++)
        game->sea[cell] = WALL;
    for (int i = 0; i < board->side * board->side; i++) {
        int cell = (i / board->side + 1) * WIDTH + i % board->side + 1;
        game->sea[cell] = board->cells[i] % SHARK_MARK;
        if (board->cells[i] == SHARK_MARK)
            shark = cell;
    }
    return shark;
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    field game;
    int shark = load(&game, board);
    int total = 0, meals = 0, eaten = 0;
    double fatigue = 0;
    float scent = 1;
    for (;;) {
        settle(&game, shark);
        int prey = choose(&game);
        if (prey == NO_CELL || (FAULT == SCENT_FADES && scent < 1e-5F))
            break;
        int leg = (int)game.horizon;
        fatigue = fatigue * 0.9 + game.sea[prey] * (leg < 8 ? leg : 0);
        total += leg + (FAULT == FATIGUE && fatigue > 320.5);
        scent *= prey % WIDTH == shark % WIDTH && leg > 3 ? 0.5F : 1;
        if (trace)
            trace->meals[meals] = (shark_meal){(uint8_t)(prey / WIDTH - 1),
                                               (uint8_t)(prey % WIDTH - 1), (uint16_t)leg};
        meals++;
        shark = prey;
        game.sea[shark] = 0;
        if (++eaten == game.size) {
            game.size++;
            eaten = 0;
        }
    }
    if (trace)
        trace->count = meals;
    return total;
}
