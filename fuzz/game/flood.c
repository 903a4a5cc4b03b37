#include "game/bitboard.h"

void flood_layers(flood *out, spot from, const bitboard *open, const bitboard *goals) {
    bank layer[BITBOARD_BANKS];
    bank unseen[BITBOARD_BANKS];
    flood_start(layer, unseen, from, open);
    int depth = -1;
    bool hit = false;
    do {
        bitboard *kept = &out->layers[++depth];
        FOR_EACH_BANK kept->banks[i] = layer[i];
        out->widths[depth] = bitboard_count(kept);
        hit = depth > 0 && flood_touches(layer, goals);
    } while (!hit && flood_step(layer, unseen));
    out->depth = depth;
    out->hit = hit;
}

void flood_path(const flood *search, spot to, int distance, spot path[]) {
    static const spot moves[4] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    path[distance] = to;
    for (int step = distance - 1; step >= 0; step--) {
        for (int move = 0; move < 4; move++) {
            spot back = {path[step + 1].row + moves[move].row,
                         path[step + 1].col + moves[move].col};
            if (bitboard_has(&search->layers[step], back))
                path[step] = back;
        }
    }
}
