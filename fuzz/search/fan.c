/* Anneals walls so that a search from the shark fans out into one very wide layer. */
#include "search/moves.h"

/* It makes this many moves for each cell and unit of effort. Its temperatures are in cells of the
 * layer. */
enum { FAN_MOVES_A_CELL = 32 };
static const double fan_first_heat = 0.5, fan_last_heat = 0.15;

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
    double spread = spread_of(&open, shark);
    int moves = effort * FAN_MOVES_A_CELL * side * side;
    for (int move = 0; move < moves; move++) {
        bitboard changed = open;
        flip_some(&changed, side, random);
        double new_spread = spread_of(&changed, shark);
        double temperature = fan_first_heat + (fan_last_heat - fan_first_heat) * move / moves;
        if (annealing_accepts(new_spread - spread, temperature, random)) {
            open = changed;
            spread = new_spread;
        }
    }
    draw_walls(board, side, &open, shark);
    place_in_layer(board, random);
}
