#include "search/mutator.h"

#include "search/moves.h"

static void any_scatter(shark_board *board, rng *random) {
    fresh_scatter(board, ANY_SIDE, random);
}

static void any_maze(shark_board *board, rng *random) {
    fresh_maze(board, ANY_SIDE, random);
}

/* A move is listed once for each share that it gets. */
static board_move *const quick_moves[] = {
    edit_cell,   edit_cell,   edit_cell,     edit_cell,   edit_patch,   edit_species,
    edit_turn,   edit_resize, edit_resize,   stock_layer, stock_layer,  stock_layer,
    stock_layer, stock_ends,  stock_far_end, any_scatter, stock_nearby, any_maze,
};

void quick_move(shark_board *board, rng *random) {
    quick_moves[rng_below(random, sizeof quick_moves / sizeof quick_moves[0])](board, random);
}

void mutate_board(shark_board *board, rng *random) {
    do
        quick_move(board, random);
    while (rng_one_in(random, 2));
}

shark_board generate_board(uint64_t seed) {
    rng random = {seed};
    shark_board board;
    for (game_facts game = {0}; game.values[MEASURE_MEALS] == 0; measure_game(&board, &game)) {
        int kind = rng_below(&random, 8);
        if (kind < 2)
            anneal_corridor(&board, ANY_SIDE, 2, &random);
        else if (kind < 3)
            anneal_fan(&board, 8, &random);
        else if (kind < 4)
            any_maze(&board, &random);
        else
            any_scatter(&board, &random);
        while (rng_one_in(&random, 2))
            quick_move(&board, &random);
    }
    return board;
}
