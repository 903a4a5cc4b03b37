/* These moves play the game, to put fish where they will matter. */
#include "search/moves.h"

static uint8_t *cell_at(shark_board *board, spot at) {
    return &board->cells[at.row * board->side + at.col];
}

/* Puts up to `count` fish on empty cells of that layer of the game's search. Returns how many. */
static int put_fish(shark_board *board, const game_state *game, int layer, int count, int size,
                    rng *random) {
    bitboard empty = bitboard_and(&game->search.layers[layer], &game->cells_of[0]);
    int placed = 0;
    for (int left = bitboard_count(&empty); left > 0 && placed < count; left--) {
        spot at = bitboard_nth(&empty, rng_below(random, left));
        bitboard_flip(&empty, at);
        if (*cell_at(board, at) == 0) {
            *cell_at(board, at) = (uint8_t)size;
            placed++;
        }
    }
    return placed;
}

static void clear_fish_up_to(shark_board *board, int size) {
    for (int cell = 0; cell < board->side * board->side; cell++)
        if (board->cells[cell] <= size)
            board->cells[cell] = 0;
}

/* Plays to the start, a middle or the end of the game, and surveys the board from there. Returns
 * the size of fish that has most lately become edible. */
static int play_a_while(const shark_board *board, game_state *game, rng *random) {
    int meals = rng_one_in(random, 3) ? 0 : rng_below(random, 1 << rng_between(random, 1, 9));
    game_start(game, board);
    for (; meals > 0 && game_find_prey(game); meals--)
        game_eat(game);
    game_flood_all(game, &game->search);
    return game->size <= SHARK_MAX_FISH ? game->size - 1 : SHARK_MAX_FISH;
}

static int widest_layer(const flood *reach) {
    int widest = 0;
    for (int layer = 1; layer <= reach->depth; layer++)
        if (reach->widths[layer] >= reach->widths[widest])
            widest = layer;
    return widest;
}

static int choose_layer(const flood *reach, rng *random) {
    int widest = widest_layer(reach);
    if (rng_one_in(random, 2))
        return rng_one_in(random, 2) ? widest : reach->depth;
    return rng_between(random, rng_one_in(random, 2) ? widest : 0, reach->depth);
}

void place_in_layer(shark_board *board, rng *random) {
    if (rng_one_in(random, 3))
        clear_fish_up_to(board, SHARK_START_SIZE);
    game_state game;
    int size = play_a_while(board, &game, random);
    int count = rng_one_in(random, 3) ? SHARK_MAX_CELLS : rng_between(random, 1, 4);
    put_fish(board, &game, choose_layer(&game.search, random), count, size, random);
}

void move_prey(shark_board *board, rng *random) {
    game_state game;
    int size = play_a_while(board, &game, random);
    int far = rng_between(random, widest_layer(&game.search), game.search.depth);
    for (int layer = 1; layer <= far; layer++) {
        bitboard nearer = bitboard_and(&game.search.layers[layer], &game.edible);
        for (int i = bitboard_count(&nearer); i-- > 0;)
            *cell_at(board, bitboard_nth(&nearer, i)) = 0;
    }
    spot at = bitboard_nth(&game.search.layers[far], rng_below(random, game.search.widths[far]));
    if (*cell_at(board, at) != SHARK_MARK)
        *cell_at(board, at) = (uint8_t)size;
}

void fill_wide_layer(shark_board *board, rng *random) {
    game_state game;
    play_a_while(board, &game, random);
    int layer = widest_layer(&game.search);
    if (rng_one_in(random, 2))
        layer = rng_between(random, layer, game.search.depth);
    int count = game.search.widths[layer] - rng_below(random, 2);
    put_fish(board, &game, layer, count, 1, random);
}

void place_nearby(shark_board *board, rng *random) {
    game_state game;
    int largest = play_a_while(board, &game, random);
    int size = rng_between(random, 1, largest);
    int count = 1 + rng_below(random, 1 << rng_below(random, 7));
    for (int layer = 1; layer <= game.search.depth && count > 0; layer++)
        count -= put_fish(board, &game, layer, count, size, random);
}

/* It sweeps twice: from the shark to the farthest cell, and from there to the farthest again. */
int find_longest_route(const shark_board *board, spot route[]) {
    game_state game;
    game_start(&game, board);
    for (int sweep = 0; sweep < 2; sweep++) {
        game_flood_all(&game, &game.search);
        game.shark = bitboard_nth(&game.search.layers[game.search.depth], 0);
    }
    flood_path(&game.search, game.shark, game.search.depth, route);
    return game.search.depth;
}

void place_at_far_end(shark_board *board, rng *random) {
    spot route[SHARK_MAX_CELLS];
    clear_fish_up_to(board, 1);
    int length = find_longest_route(board, route);
    if (length == 0)
        return;
    int start = rng_one_in(random, 2) ? 0 : length;
    move_shark(board, route[start].row * board->side + route[start].col);
    *cell_at(board, route[length - start]) = 1;
}

/* Each group of fish is just enough to grow on, and unlocks the next at the other end. Big fish go
 * in first, outermost, where they block no one. */
void place_at_both_ends(shark_board *board, rng *random) {
    spot route[SHARK_MAX_CELLS];
    clear_fish_up_to(board, rng_between(random, SHARK_START_SIZE, SHARK_MAX_FISH - 1));
    int ends[2] = {0, find_longest_route(board, route)};
    for (int step = 0; step <= ends[1]; step++)
        *cell_at(board, route[step]) = 0;

    int end = rng_below(random, 2);
    for (int size = rng_between(random, 2, SHARK_MAX_FISH - 1); size >= 1; size--, end = !end) {
        for (int count = size + 1; count > 0 && ends[0] < ends[1]; count--) {
            *cell_at(board, route[ends[end]]) = (uint8_t)size;
            ends[end] += end ? -1 : 1;
        }
    }
    move_shark(board, route[ends[end]].row * board->side + route[ends[end]].col);
}
