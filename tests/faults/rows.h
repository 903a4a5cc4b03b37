/* A search with one word of bits for each row, which packed.c and tables.c share. */
#include "shark.h"

#include <stdbool.h>
#include <string.h>

typedef struct {
    int row, col;
} place;

typedef struct {
    const shark_board *board;
    uint32_t open[SHARK_MAX_SIDE + 2], food[SHARK_MAX_SIDE + 2]; /* row r is at r + 1 */
    uint32_t layers[SHARK_MAX_CELLS][SHARK_MAX_SIDE + 2];
    place shark, prey;
    int size, eaten, meals, leg;
} sea;

static inline int fish_at(const sea *game, int row, int col) {
    int side = game->board->side;
    bool inside = row >= 0 && row < side && col >= 0 && col < side;
    return inside ? game->board->cells[row * side + col] % SHARK_MARK : 0;
}

static inline void grow(sea *game) {
    game->size++;
    game->eaten = 0;
    for (int row = 0; row < game->board->side && game->size <= SHARK_MAX_FISH + 1; row++) {
        for (int col = 0; col < game->board->side; col++) {
            int fish = fish_at(game, row, col);
            game->open[row + 1] |= (uint32_t)(fish <= game->size) << col;
            game->food[row + 1] |= (uint32_t)(fish == game->size - 1) << col;
        }
    }
}

static inline void start(sea *game, const shark_board *board) {
    int shark = 0;
    while (board->cells[shark] != SHARK_MARK)
        shark++;
    memset(game->open, 0, sizeof game->open);
    memset(game->food, 0, sizeof game->food);
    game->board = board;
    game->shark = (place){shark / board->side, shark % board->side};
    game->size = 1;
    game->meals = 0;
    grow(game);
}

/* Sets `prey` and `leg`, or returns false. */
static inline bool look(sea *game) {
    uint32_t unseen[SHARK_MAX_SIDE + 2];
    memcpy(unseen, game->open, sizeof unseen);
    memset(game->layers[0], 0, sizeof game->layers[0]);
    game->layers[0][game->shark.row + 1] = 1U << game->shark.col;
    unseen[game->shark.row + 1] &= ~(1U << game->shark.col);
    for (game->leg = 1;; game->leg++) {
        const uint32_t *last = game->layers[game->leg - 1];
        uint32_t *next = memset(game->layers[game->leg], 0, sizeof game->layers[0]);
        uint32_t any = 0;
        for (int row = 1; row <= game->board->side; row++) {
            next[row] =
                (last[row] << 1 | last[row] >> 1 | last[row - 1] | last[row + 1]) & unseen[row];
            unseen[row] ^= next[row];
            any |= next[row];
            if (next[row] & game->food[row]) {
                game->prey = (place){row - 1, __builtin_ctz(next[row] & game->food[row])};
                return true;
            }
        }
        if (!any)
            return false;
    }
}

static inline void eat(sea *game, shark_trace *trace) {
    game->shark = game->prey;
    game->food[game->prey.row + 1] &= ~(1U << game->prey.col);
    if (trace)
        trace->meals[game->meals] =
            (shark_meal){(uint8_t)game->prey.row, (uint8_t)game->prey.col, (uint16_t)game->leg};
    game->meals++;
    if (++game->eaten == game->size)
        grow(game);
}
