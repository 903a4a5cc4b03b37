/* Anneals walls so that a search from the shark fans out into one very wide layer. */
#include "search/moves.h"

#include "game/flood.h"
#include "search/anneal.h"

/* Its moves for each cell and unit of effort, and its temperatures, in cells of the layer. */
enum { FAN_MOVES_A_CELL = 32 };
static const double fan_first_heat = 0.5, fan_last_heat = 0.15;

typedef struct {
    int side;
    spot shark;
    long proposals;
    bitboard open, proposed;
    double score, proposed_score;
} fan;

/* The layer before counts too: it rewards the steps that lead up to a wider one. */
static double spread_of(const bitboard *open, spot shark) {
    static const bitboard nothing;
    flood search;
    flood_layers(&search, shark, open, &nothing);
    int best = 0;
    for (int layer = 1; layer <= search.depth; layer++) {
        int score = 2 * search.widths[layer] + search.widths[layer - 1];
        best = score > best ? score : best;
    }
    return best / 3.0;
}

/* Flips a short random walk of cells, since one flip alone mostly just cuts a branch off. */
static void flip_some(bitboard *open, int side, rng *random) {
    spot at;
    at.row = rng_below(random, side);
    at.col = rng_below(random, side);
    do {
        bitboard_flip(open, at);
        at.row += rng_between(random, -1, 1);
        at.col += rng_between(random, -1, 1);
    } while (at.row >= 0 && at.row < side && at.col >= 0 && at.col < side && rng_one_in(random, 2));
}

static double propose(void *state, rng *random) {
    fan *self = state;
    self->proposed = self->open;
    flip_some(&self->proposed, self->side, random);
    self->proposed_score = spread_of(&self->proposed, self->shark);
    return self->proposed_score - self->score;
}

static void accept(void *state) {
    fan *self = state;
    self->open = self->proposed;
    self->score = self->proposed_score;
}

static double temperature(void *state, long proposals) {
    return cooling(fan_first_heat, fan_last_heat, proposals, ((const fan *)state)->proposals);
}

void anneal_fan(shark_board *board, int effort, rng *random) {
    /* Only the largest boards leave walls much room to widen a layer. */
    int side = rng_one_in(random, 2) ? SHARK_MAX_SIDE : random_side(random);
    fan self = {.side = side, .proposals = (long)effort * FAN_MOVES_A_CELL * side * side};
    self.shark.row = rng_between(random, side / 4, side - 1 - side / 4);
    self.shark.col = rng_between(random, side / 4, side - 1 - side / 4);
    for (int row = 0; row < side; row++)
        self.open.words[bitboard_slot(row)] = (1U << side) - 1;
    self.score = spread_of(&self.open, self.shark);
    anneal((annealing){propose, accept, temperature}, &self, random);
    draw_walls(board, side, &self.open, self.shark);
    place_in_layer(board, random);
}
