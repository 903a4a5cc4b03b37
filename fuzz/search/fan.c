/* Anneals walls so that a search from the shark fans out into one very wide layer. */
#include "search/moves.h"

#include "game/flood.h"

enum { STEPS_PER_CELL = 32 };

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

void anneal_fan(shark_board *board, int effort, rng *random) {
    /* Only the largest boards leave walls much room to widen a layer. */
    int side = rng_one_in(random, 2) ? SHARK_MAX_SIDE : random_side(random);
    spot shark;
    shark.row = rng_between(random, side / 4, side - 1 - side / 4);
    shark.col = rng_between(random, side / 4, side - 1 - side / 4);
    bitboard open = {{0}};
    for (int row = 0; row < side; row++)
        open.words[bitboard_slot(row)] = (1U << side) - 1;

    double score = spread_of(&open, shark);
    int steps = effort * STEPS_PER_CELL * side * side;
    for (int step = 0; step < steps; step++) {
        bitboard edited = open;
        flip_some(&edited, side, random);
        double edited_score = spread_of(&edited, shark);
        if (anneal_accepts(edited_score - score, 0.5 - 0.35 * step / steps, random)) {
            open = edited;
            score = edited_score;
        }
    }
    draw_walls(board, side, &open, shark);
    stock_layer(board, random);
}
