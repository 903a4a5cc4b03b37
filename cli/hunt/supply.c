#include "hunt/supply.h"

#include "cover.h"
#include "decode.h"
#include "system/status.h"

#include <stdlib.h>

/* After this many small boards come the record holders: a slow program has time for few boards,
 * and would never get as far as the ones that show how slow it is. */
enum { SMALL_BOARDS_FIRST = 32 };

/* Returns whether the board has a feature that no earlier one had. */
static bool observe(supply *self, const shark_board *board) {
    game_facts game;
    features shown;
    measure_game(board, &game);
    features_of(board, &game, &shown);
    records_offer(&self->mutator.best, board, game.values);
    uint8_t novel = 0;
    for (int i = 0; i < FEATURE_COUNT; i++) {
        novel |= shown.has[i] & (uint8_t)~self->seen.has[i];
        self->seen.has[i] |= shown.has[i];
    }
    return novel;
}

static bool is_new(supply *self, const shark_board *board) {
    uint64_t digest = board_digest(board);
    bool unseen = self->given[digest % SUPPLY_MEMORY] != digest;
    self->given[digest % SUPPLY_MEMORY] = digest;
    return unseen;
}

static void enlist(supply *self, const shark_board *board) {
    if (is_new(self, board))
        boards_add(&self->pool, board, "");
}

void supply_open(supply *self, const char *corpus, uint64_t seed) {
    self->mutator.random.state = seed;
    board_list boards = {0};
    boards_load(&boards, corpus);
    boards_sort(&boards);
    for (size_t i = 0; i < boards.count; i++)
        observe(self, &boards.items[i].board);

    cover_entry *entries = cover_measure(&boards);
    size_t *unlike = resize_array(NULL, boards.count, sizeof *unlike);
    size_t chosen = cover_choose(entries, boards.count, unlike);
    for (size_t i = 0; i < chosen; i++) {
        for (int slot = HEADLINE_MEASURES - 1; i == SMALL_BOARDS_FIRST && slot >= 0; slot--)
            if (self->mutator.best.values[slot] > 0)
                enlist(self, &self->mutator.best.boards[slot]);
        enlist(self, &boards.items[unlike[i]].board);
    }
    for (size_t i = 0; i < boards.count; i++)
        enlist(self, &boards.items[i].board);
    self->corpus_size = self->pool.count;
    free(unlike);
    free(entries);
    boards_free(&boards);
}

bool supply_from_corpus(supply *self, shark_board *board) {
    if (self->next == self->corpus_size)
        return false;
    *board = self->pool.items[self->next++].board;
    return true;
}

shark_board supply_new(supply *self) {
    shark_board board = decode_board(NULL, 0);
    do {
        if (self->pool.count > 0)
            board = self->pool.items[rng_below(&self->mutator.random, (int)self->pool.count)].board;
        mutate_board(&self->mutator, &board);
    } while (!is_new(self, &board));
    if (observe(self, &board))
        boards_add(&self->pool, &board, "");
    return board;
}
