#include "search/mutator.h"

#include "decode.h"
#include "search/moves.h"

#include <string.h>

/* At these odds annealing takes about half of a campaign's time. */
enum { ANNEAL_ODDS = 48, MAX_EFFORT = 128 };

/* A move is listed once for each share that it gets. */
static board_move *const quick_moves[] = {
    edit_cell,   edit_cell,   edit_cell,     edit_cell,     edit_patch,   edit_species,
    edit_turn,   edit_resize, edit_resize,   stock_layer,   stock_layer,  stock_layer,
    stock_layer, stock_ends,  stock_far_end, fresh_scatter, stock_nearby, fresh_maze,
};

static void quick_move(shark_board *board, rng *random) {
    quick_moves[rng_below(random, sizeof quick_moves / sizeof quick_moves[0])](board, random);
}

static void load_record(const mutator *self, int slot, shark_board *board) {
    if (self->best.values[slot] > 0)
        *board = self->best.boards[slot];
}

static int random_slot(rng *random) {
    return rng_below(random, rng_one_in(random, 3) ? RECORD_COUNT : MEASURE_COUNT);
}

/* Each doubling of effort is half as likely, so short and long runs get equal time. */
static int random_effort(rng *random) {
    int effort = 1;
    while (effort < MAX_EFFORT && rng_one_in(random, 2))
        effort *= 2;
    return effort;
}

static void anneal(mutator *self, shark_board *board) {
    rng *random = &self->random;
    int effort = random_effort(random);
    int kind = rng_below(random, 10);
    if (kind < 3) {
        anneal_corridor(board, effort, random);
    } else if (kind < 5) {
        anneal_fan(board, effort, random);
    } else {
        measure goal = (measure)rng_below(random, MEASURE_COUNT);
        if (rng_one_in(random, 2))
            load_record(self, (int)goal, board);
        anneal_measure(board, goal, effort, random);
    }
}

void mutate_board(mutator *self, shark_board *board) {
    rng *random = &self->random;
    records_try(&self->best, board);
    if (rng_one_in(random, 3))
        load_record(self, random_slot(random), board);

    if (rng_one_in(random, ANNEAL_ODDS)) {
        anneal(self, board);
    } else if (rng_one_in(random, 16)) {
        shark_board donor = *board;
        load_record(self, random_slot(random), &donor);
        edit_splice(board, &donor, random);
    } else {
        do
            quick_move(board, random);
        while (rng_one_in(random, 2));
    }
    records_try(&self->best, board);
}

size_t mutate_bytes(mutator *self, uint8_t *data, size_t size, size_t capacity) {
    shark_board board = decode_board(data, size);
    mutate_board(self, &board);
    char text[SHARK_TEXT_SIZE];
    size_t length = shark_board_format(&board, text);
    if (length > capacity)
        return 0;
    memcpy(data, text, length);
    return length;
}

shark_board generate_board(uint64_t seed) {
    rng random = {seed};
    shark_board board;
    for (game_facts game = {0}; game.values[MEASURE_MEALS] == 0; measure_game(&board, &game)) {
        int kind = rng_below(&random, 8);
        if (kind < 2)
            anneal_corridor(&board, 2, &random);
        else if (kind < 3)
            anneal_fan(&board, 8, &random);
        else if (kind < 4)
            fresh_maze(&board, &random);
        else
            fresh_scatter(&board, &random);
        while (rng_one_in(&random, 2))
            quick_move(&board, &random);
    }
    return board;
}
