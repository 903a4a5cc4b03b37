#include "game/flood.h"

#include <string.h>

#ifdef __x86_64__
#define WITH_POPCOUNT __attribute__((target("popcnt")))
#define HAS_POPCOUNT __builtin_cpu_supports("popcnt")
#else
#define WITH_POPCOUNT
#define HAS_POPCOUNT false
#endif

bool flood_may_use_popcount = true;

FLOOD_PART int count_by_instruction(const bitboard *set) {
    uint64_t pairs[BITBOARD_WORDS / 2];
    memcpy(pairs, set, sizeof pairs);
    int count = 0;
    FOR_EACH_BANK count +=
        __builtin_popcountll(pairs[2 * i]) + __builtin_popcountll(pairs[2 * i + 1]);
    return count;
}

FLOOD_PART void spread(flood *out, spot from, const bitboard *open, const bitboard *goals,
                       bool has_popcount) {
    bank layer[BITBOARD_BANKS];
    bank unseen[BITBOARD_BANKS];
    flood_start(layer, unseen, from, open);
    int depth = -1;
    bool hit = false;
    do {
        bitboard *kept = &out->layers[++depth];
        FOR_EACH_BANK kept->banks[i] = layer[i];
        out->widths[depth] = has_popcount ? count_by_instruction(kept) : bitboard_count(kept);
        hit = depth > 0 && flood_meets(layer, goals);
    } while (!hit && flood_step(layer, unseen));
    out->depth = depth;
    out->hit = hit;
}

WITH_POPCOUNT static void spread_with_popcount(flood *out, spot from, const bitboard *open,
                                               const bitboard *goals) {
    spread(out, from, open, goals, true);
}

void flood_layers(flood *out, spot from, const bitboard *open, const bitboard *goals) {
    if (flood_may_use_popcount && HAS_POPCOUNT)
        spread_with_popcount(out, from, open, goals);
    else
        spread(out, from, open, goals, false);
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
