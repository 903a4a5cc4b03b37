#include "game/game.h"

#include <stdlib.h>
#include <string.h>

/* A shark of size s has eaten about s * s / 2 fish, so it ends near the side times the root of
 * 2. */
enum { LARGEST_SIZE = (1414 * SHARK_MAX_SIDE + 500) / 1000 };

const measure_info measure_infos[MEASURE_COUNT] = {
    [MEASURE_LEG] = {"leg", "longest leg", 0},
    [MEASURE_LAYER] = {"layer", "widest layer on the way to a meal", 0},
    [MEASURE_TOTAL] = {"total", "total time", 0},
    [MEASURE_TIED] = {"tied", "most edible fish tied for nearest", 0},
    [MEASURE_MEALS] = {"meals", "meals", SHARK_MAX_CELLS - 1},
    [MEASURE_SIZE] = {"size", "the shark's final size", LARGEST_SIZE},
    [MEASURE_SECOND_LEG] = {"second_leg", "second longest leg", 0},
    [MEASURE_DETOUR] = {"detour", "most steps in a leg beyond the Manhattan distance", 0},
    [MEASURE_ROW_TIES] = {"row_ties", "ties decided by the row", 0},
    [MEASURE_COLUMN_TIES] = {"column_ties", "ties decided by the column", 0},
    [MEASURE_TIED_LEG] = {"tied_leg", "longest leg that ends in a tie", 0},
    [MEASURE_SLANT] = {"slant", "most columns by which a tie's winner is right of a loser",
                       SHARK_MAX_SIDE - 1},
    [MEASURE_SWEEP] = {"sweep", "most cells searched for one meal", SHARK_MAX_CELLS},
    [MEASURE_WORK] = {"work", "cells searched for all meals", 0},
    [MEASURE_EDIBLE] = {"edible", "most edible fish at once", SHARK_MAX_CELLS - 1},
    [MEASURE_LAST_DEPTH] = {"last_depth", "depth of the last search, which finds nothing", 0},
    [MEASURE_LAST_LAYER] = {"last_layer", "widest layer of that search", 0},
    [MEASURE_STRANDED] = {"stranded", "edible fish walled in for good", 0},
    [MEASURE_RIVAL] = {"rival", "farthest edible fish while a nearer one wins", 0},
    [MEASURE_UPSET] = {"upset", "most cells by which a fish one step farther reads earlier", 0},
    [MEASURE_WAIT] = {"wait", "most meals that a walled-in fish waits to be eaten", 0},
    [MEASURE_FREED] = {"freed", "edible fish walled in for a while", 0},
};

int optimal_leg(int side) {
    /* These are OEIS A331968, less one. That counts the cells of the longest induced path in a
     * square grid. */
    static const int legs[SHARK_MAX_SIDE + 1] = {0,  0,  2,  6,  10,  16,  23,  32,  41,
                                                 52, 63, 76, 91, 106, 122, 141, 161, 181};
    return legs[side];
}

typedef struct {
    bitboard ever;
    int since[SHARK_MAX_SIDE][SHARK_MAX_SIDE];
} walled_fish;

static void raise_to(int *value, int candidate) {
    if (candidate > *value)
        *value = candidate;
}

static void measure_leg(const game_state *game, int values[], meal_facts *meal) {
    int leg = game->search.depth;
    int direct = abs(game->prey.row - game->shark.row) + abs(game->prey.col - game->shark.col);
    raise_to(&values[MEASURE_SECOND_LEG], leg < values[MEASURE_LEG] ? leg : values[MEASURE_LEG]);
    raise_to(&values[MEASURE_LEG], leg);
    raise_to(&values[MEASURE_DETOUR], leg - direct);
    values[MEASURE_TOTAL] += leg;

    int swept = game->search.widths[leg];
    for (int layer = 0; layer < leg; layer++) {
        raise_to(&meal->crossed, game->search.widths[layer]);
        swept += game->search.widths[layer];
    }
    raise_to(&values[MEASURE_LAYER], meal->crossed);
    raise_to(&values[MEASURE_LAYER], game->search.widths[leg]);
    raise_to(&values[MEASURE_SWEEP], swept);
    values[MEASURE_WORK] += swept;
    if (game->eaten == 0)
        raise_to(&values[MEASURE_EDIBLE], bitboard_count(&game->edible));
}

static void measure_tie(const game_state *game, int values[], meal_facts *meal) {
    meal->tied = bitboard_count(&game->tied);
    raise_to(&values[MEASURE_TIED], meal->tied);
    if (meal->tied == 1)
        return;
    uint32_t top = bitboard_row(&game->tied, meal->row);
    meal->decided_by = top & (top - 1) ? TIE_BY_COLUMN : TIE_BY_ROW;
    values[meal->decided_by == TIE_BY_ROW ? MEASURE_ROW_TIES : MEASURE_COLUMN_TIES]++;
    raise_to(&values[MEASURE_TIED_LEG], meal->distance);
    /* Only a loser just one row down strains a key such as row * K + column. */
    uint32_t below = bitboard_row(&game->tied, meal->row + 1);
    if (below)
        raise_to(&values[MEASURE_SLANT], meal->col - __builtin_ctz(below));
}

/* The fish beyond the prey matter to solvers that search the whole board and then choose. Returns
 * the edible fish that cannot be reached. */
static bitboard measure_rivals(const game_state *game, int side, int values[], meal_facts *meal) {
    flood all;
    game_flood_all(game, &all);
    bitboard unreached = game->edible;
    for (int layer = meal->distance; layer <= all.depth; layer++) {
        bitboard fish = bitboard_and(&all.layers[layer], &game->edible);
        bitboard_remove(&unreached, &fish);
        if (layer == meal->distance || bitboard_count(&fish) == 0)
            continue;
        meal->rival = layer;
        if (layer == meal->distance + 1) {
            spot first = bitboard_nth(&fish, 0);
            raise_to(&values[MEASURE_UPSET],
                     (meal->row - first.row) * side + meal->col - first.col);
        }
    }
    raise_to(&values[MEASURE_RIVAL], meal->rival);
    return unreached;
}

static void measure_waits(walled_fish *walled, bitboard unreached, spot prey, int values[]) {
    int now = values[MEASURE_MEALS];
    bitboard_remove(&unreached, &walled->ever);
    bitboard_add(&walled->ever, &unreached);
    for (int row = 0; row < SHARK_MAX_SIDE; row++)
        for (uint32_t bits = bitboard_row(&unreached, row); bits; bits &= bits - 1)
            walled->since[row][__builtin_ctz(bits)] = now;
    if (bitboard_has(&walled->ever, prey)) {
        values[MEASURE_FREED]++;
        raise_to(&values[MEASURE_WAIT], now - walled->since[prey.row][prey.col]);
    }
}

void measure_game(measure last, const shark_board *board, game_facts *out) {
    int *values = out->values;
    memset(values, 0, sizeof out->values);
    walled_fish walled = {0};
    game_state game;
    for (game_start(&game, board); game_find_prey(&game); game_eat(&game)) {
        meal_facts *meal = &out->meals[values[MEASURE_MEALS]];
        *meal = (meal_facts){.row = game.prey.row,
                             .col = game.prey.col,
                             .distance = game.search.depth,
                             .size = game.size};
        measure_leg(&game, values, meal);
        measure_tie(&game, values, meal);
        if (last >= MEASURE_RIVAL)
            measure_waits(&walled, measure_rivals(&game, board->side, values, meal), game.prey,
                          values);
        values[MEASURE_MEALS]++;
    }
    values[MEASURE_SIZE] = game.size;
    values[MEASURE_STRANDED] = bitboard_count(&game.edible);
    values[MEASURE_LAST_DEPTH] = game.search.depth;
    for (int layer = 0; layer <= game.search.depth; layer++)
        raise_to(&values[MEASURE_LAST_LAYER], game.search.widths[layer]);
}
