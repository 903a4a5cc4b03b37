#include "mistakes/diagnose.h"

#include "game/player.h"
#include "search/afresh.h"
#include "search/moves.h"

#include <stdlib.h>

enum { TELLING_BOARDS = 260, EXPOSING_BOARDS = 40, LEAST_EXPOSING = 10, MOST_HANGS = 24 };
enum { EDITS_TO_EXPOSE = 2000, TRIES_TO_TELL = 3000, TRIES_AFRESH = 6000 };

typedef struct {
    variant *suspects;
    size_t count;
    witness *ask;
    void *context;
    int hangs;
    rng random;
    shark_board corridor;
} inquiry;

/* Mistakes with a number are listed in its order, so this halves the range each time. */
static variant leader(const inquiry *self) {
    return self->suspects[self->count / 2];
}

static void sift(inquiry *self, const shark_board *board, int total) {
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++)
        if (variant_solve(self->suspects[i], board, NULL) == total)
            self->suspects[kept++] = self->suspects[i];
    self->count = kept;
}

/* Asks about a board. Returns whether the leader answers so too. */
static bool question(inquiry *self, const shark_board *board, bool sift_all) {
    int predicted = variant_solve(leader(self), board, NULL);
    if (predicted == NEVER_ENDS && self->hangs++ >= MOST_HANGS)
        return true;
    int total = self->ask(board, predicted == NEVER_ENDS, self->context);
    if (total != predicted || sift_all)
        sift(self, board, total);
    return total == predicted;
}

/* The long corridor, with its one fish that many steps from the shark, or else at its end. */
static shark_board leg_of(const inquiry *self, int steps) {
    player game;
    player_start(&game, &self->corridor);
    shark_board board = self->corridor;
    if (player_look(&game) && steps < game.search.depth) {
        spot at = bitboard_nth(&game.search.layers[steps], 0);
        board.cells[game.prey.row * board.side + game.prey.col] = 0;
        board.cells[at.row * board.side + at.col] = 1;
    }
    return board;
}

/* Every kind of board that some mistake needs, mostly small ones. */
static shark_board telling_board(inquiry *self, int number) {
    rng *random = &self->random;
    shark_board board = self->corridor;
    if (number == TELLING_BOARDS - 1) {
        for (int cell = 0; cell < SHARK_MAX_CELLS; cell++)
            board.cells[cell] = board.cells[cell] == SHARK_MARK ? SHARK_MARK : 1;
    } else if (number % 64 == 63) {
        stock_ends(&board, random);
    } else if (number % 16 == 15) {
        board = leg_of(self, number);
    } else if (number % 16 == 14) {
        fresh_maze(&board, rng_between(random, 12, SHARK_MAX_SIDE), random);
    } else if (number % 4 == 1) {
        fresh_scatter(&board, rng_between(random, 3, 12), random);
    } else {
        fresh_mix(&board, rng_between(random, 3, 9), random);
    }
    return board;
}

/* A near match proves nothing, so this asks where the leader is wrong, around `failing`. */
static bool leader_is_exposed(inquiry *self, const shark_board *failing) {
    variant wrong = leader(self);
    for (int i = 0; i < 2 && wrong.which == SMALL_INFINITY; i++) {
        shark_board boundary = leg_of(self, wrong.form - i);
        if (!question(self, &boundary, false))
            return false;
    }
    shark_board last = *failing;
    int exposed = 0;
    for (int edits = 0; edits < EDITS_TO_EXPOSE && exposed < EXPOSING_BOARDS; edits++) {
        shark_board board = last;
        if (rng_one_in(&self->random, 4))
            edit_resize(&board, &self->random);
        for (int i = rng_between(&self->random, 1, 4); i > 0; i--)
            edit_cell(&board, &self->random);
        if (variant_solve(wrong, &board, NULL) == player_solve(&board, NULL))
            continue;
        if (!question(self, &board, false))
            return false;
        last = board;
        exposed++;
    }
    self->count = exposed < LEAST_EXPOSING ? 0 : self->count;
    return self->count > 0;
}

static bool leader_fits(inquiry *self, const testimony known[], size_t count) {
    for (const testimony *said = known; said < known + count; said++) {
        if (said->total != NEVER_ENDS &&
            variant_solve(leader(self), &said->board, NULL) != said->total) {
            sift(self, &said->board, said->total);
            return false;
        }
    }
    return true;
}

/* Asks about a board on which the first and the last suspect differ, if they have different names.
 * Returns whether there was one. If not, they are one mistake under two descriptions. */
static bool tell_names_apart(inquiry *self) {
    variant first = self->suspects[0];
    variant last = self->suspects[self->count - 1];
    for (int tries = 0; first.which != last.which && tries < TRIES_TO_TELL; tries++) {
        shark_board board;
        (tries % 4 ? fresh_mix : fresh_maze)(
            &board, rng_between(&self->random, 4, tries % 16 ? 8 : 16), &self->random);
        if (variant_solve(first, &board, NULL) != variant_solve(last, &board, NULL)) {
            self->hangs = 0;
            question(self, &board, true);
            return true;
        }
    }
    self->count -= first.which != last.which;
    return first.which != last.which;
}

variant diagnose(const testimony known[], size_t count, witness *ask, void *context) {
    inquiry self = {malloc(list_variants(NULL) * sizeof(variant)), 0, ask, context};
    self.count = self.suspects ? list_variants(self.suspects) : 0;
    sift(&self, &known->board, known->total);
    while (self.count > 0 && !leader_fits(&self, known, count))
        continue;
    for (int leg = 0; self.count > 0 && leg < LARGEST_INFINITY;
         leg = player_solve(&self.corridor, NULL))
        anneal_corridor(&self.corridor, SHARK_MAX_SIDE, 8, &self.random);
    for (int number = 0; number < TELLING_BOARDS && self.count > 0; number++) {
        shark_board board = telling_board(&self, number);
        question(&self, &board, true);
    }
    while (self.count > 0 && (tell_names_apart(&self) || !leader_is_exposed(&self, &known->board) ||
                              !leader_fits(&self, known, count)))
        continue;
    variant named = self.count > 0 ? leader(&self) : (variant){NO_MISTAKE};
    free(self.suspects);
    return named;
}

static shrink_reply variant_is_wrong(const shark_board *candidate, void *context) {
    bool wrong =
        variant_solve(*(variant *)context, candidate, NULL) != player_solve(candidate, NULL);
    return wrong ? SHRINK_ACCEPT : SHRINK_REJECT;
}

void shrink_for_variant(variant wrong, shark_board *board) {
    measure lead = wrong.which == SMALL_INFINITY ? MEASURE_LEG
                   : wrong.which == TIME_LIMIT   ? MEASURE_TOTAL
                                                 : MEASURE_COUNT;
    shrink_board(board, variant_is_wrong, &wrong);
    shrink_afresh(board, lead, lead < MEASURE_COUNT ? TRIES_AFRESH / 4 : TRIES_AFRESH,
                  variant_is_wrong, &wrong);
}
