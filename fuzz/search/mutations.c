#include "search/moves.h"

enum {
    BOLD_MOVE_ODDS = 16,  /* One edit in this many starts with any move at all. */
    ANOTHER_EDIT_ODDS = 3 /* A further edit lets a move cross a valley one cell wide. */
};

board_maker *const board_makers[BOARD_MAKERS] = {generate_mix, generate_maze, generate_crowded,
                                                 generate_drawing};

void generate_any(shark_board *board, int side, rng *random) {
    board_makers[rng_below(random, BOARD_MAKERS)](board, side, random);
}

static void any_move(shark_board *board, rng *random) {
    static board_move *const moves[] = {
        edit_cell,        edit_patch,         edit_species, edit_turn, edit_resize, place_in_layer,
        place_at_far_end, place_at_both_ends, place_nearby, edit_line, edit_repeat};
    moves[rng_below(random, sizeof moves / sizeof moves[0])](board, random);
}

void small_edit(shark_board *board, rng *random) {
    const shark_board before = *board;
    if (rng_one_in(random, BOLD_MOVE_ODDS))
        any_move(board, random);
    while (is_same_board(board, &before) || rng_one_in(random, ANOTHER_EDIT_ODDS))
        edit_cell(board, random);
}

void mutate_board(shark_board *board, rng *random) {
    do
        (rng_one_in(random, 2) ? small_edit : any_move)(board, random);
    while (rng_one_in(random, 2));
}

shark_board generate_board(uint64_t seed) {
    rng random = {seed};
    shark_board board;
    do {
        if (rng_one_in(&random, 4))
            anneal_corridor(&board, ANY_SIDE, 2, &random);
        else if (rng_one_in(&random, 6))
            anneal_fan(&board, 8, &random);
        else
            generate_any(&board, ANY_SIDE, &random);
        if (rng_one_in(&random, 2))
            mutate_board(&board, &random);
    } while (count_meals(&board) == 0);
    return board;
}
