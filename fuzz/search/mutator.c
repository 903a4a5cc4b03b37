#include "search/mutator.h"

#include "search/knobs.h"
#include "shark_board.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))

static void any_scatter(shark_board *board, rng *random) {
    generate_scatter(board, ANY_SIDE, random);
}

static void any_maze(shark_board *board, rng *random) {
    generate_maze(board, ANY_SIDE, random);
}

/* `gen` promises the same board for the same seed, so this table and its one draw stay as they are.
 * A move is listed once for each share that it gets. */
static board_move *const quick_moves[] = {
    edit_cell,      edit_cell,      edit_cell,      edit_cell,          edit_patch,
    edit_species,   edit_turn,      edit_resize,    edit_resize,        place_in_layer,
    place_in_layer, place_in_layer, place_in_layer, place_at_both_ends, place_at_far_end,
    any_scatter,    place_nearby,   any_maze,
};

static void quick_move(shark_board *board, rng *random) {
    quick_moves[rng_below(random, COUNT(quick_moves))](board, random);
}

void small_edit(shark_board *board, rng *random) {
    const shark_board before = *board;
    if (rng_one_in(random, BOLD_MOVE_ODDS))
        quick_move(board, random);
    while (is_same_board(board, &before) || rng_one_in(random, ANOTHER_EDIT_ODDS))
        edit_cell(board, random);
}

void mutate_board(shark_board *board, rng *random) {
    do
        quick_move(board, random);
    while (rng_one_in(random, 2));
}

board_maker *choose_maker(rng *random) {
    static const struct {
        board_maker *make;
        double weight;
    } makers[] = {
        {generate_mix, 2}, {generate_scatter, 1}, {generate_maze, 1}, {generate_crowded, 1.5}};
    weighted_choice choice = choice_start();
    for (int i = 0; i < COUNT(makers); i++)
        choice_offer(&choice, i, makers[i].weight, random);
    return makers[choice.chosen].make;
}

static void any_corridor(shark_board *board, rng *random) {
    anneal_corridor(board, ANY_SIDE, 2, random);
}

static void any_fan(shark_board *board, rng *random) {
    anneal_fan(board, 8, random);
}

shark_board generate_board(uint64_t seed) {
    static board_move *const kinds[] = {any_corridor, any_corridor, any_fan,     any_maze,
                                        any_scatter,  any_scatter,  any_scatter, any_scatter};
    rng random = {seed};
    shark_board board;
    game_facts game;
    do {
        kinds[rng_below(&random, COUNT(kinds))](&board, &random);
        while (rng_one_in(&random, 2))
            quick_move(&board, &random);
        measure_game(&board, &game);
    } while (game.values[MEASURE_MEALS] == 0);
    return board;
}
