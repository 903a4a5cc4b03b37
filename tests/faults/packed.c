/* A solver that walks each leg backwards, and counts its steps in the lanes of a vector and in the
 * fields of a word. -DFAULT=NAME plants one fault of catalogue.tsv. */
#include "rows.h"

#define NONE 0
#define LANE_WRAP 1
#define LANE_BORROW 2
#define FIELD_CARRY 3
#define DECIMAL_CARRY 4
#define PRODUCT_ZERO 5
#ifndef FAULT
#define FAULT NONE
#endif

#if FAULT == LANE_WRAP || FAULT == LANE_BORROW
typedef uint8_t lane;
#else
typedef uint16_t lane;
#endif
enum { LANES = 32 };
typedef lane lanes __attribute__((vector_size(LANES * sizeof(lane))));

enum { FIELD_BITS = FAULT == FIELD_CARRY ? 9 : 12, RADIX = FAULT == DECIMAL_CARRY ? 120 : 10000 };

/* Lanes and fields do not start at 0. */
enum { LANE_BIAS = 66, FIELD_BIAS = 48 };

typedef struct {
    lanes by_column; /* the steps into each */
    lanes credit;    /* for each row, less the turns in it */
    uint64_t by_heading;
    int by_water; /* steps through open water, times RADIX, and those over a fish */
    struct {
        uint64_t product : 56; /* of the long legs, and never 0 while the game is alive */
    } alive;
} counts;

static const place ways[4] = {{1, 0}, {0, 1}, {0, -1}, {-1, 0}};

static int way_back(const sea *game, place at, int layer) {
    int way = 0;
    while (at.col + ways[way].col < 0 ||
           !(game->layers[layer][at.row + ways[way].row + 1] >> (at.col + ways[way].col) & 1))
        way++;
    return way;
}

/* Returns the number of turns. */
static int retrace(const sea *game, counts *steps) {
    lanes columns = {0};
    lanes rows = {0};
    int turns = 0, heading = -1, over_fish = 0;
    place at = game->prey;
    for (int layer = game->leg - 1; layer >= 0; layer--) {
        int way = way_back(game, at, layer);
        bool turned = heading >= 0 && way != heading;
        columns[at.col] += FAULT != LANE_BORROW;
        rows[at.row] += turned && FAULT != LANE_WRAP;
        turns += turned && FAULT != LANE_WRAP;
        over_fish += fish_at(game, at.row, at.col) == game->size;
        steps->by_heading += (uint64_t)1 << way * FIELD_BITS;
        heading = way;
        at = (place){at.row + ways[way].row, at.col + ways[way].col};
    }
    steps->by_column += columns;
    steps->credit -= rows;
    steps->by_water += (game->leg - over_fish) * RADIX + over_fish;
    return turns;
}

static int sum_of_lanes(const lanes *all) {
    int sum = 0;
    for (int i = 0; i < LANES; i++)
        sum += (*all)[i];
    return sum;
}

static int total_of(const counts *steps) {
    if (FAULT == LANE_WRAP)
        return sum_of_lanes(&steps->by_column) - LANES * LANE_BIAS;
    if (FAULT == DECIMAL_CARRY)
        return steps->by_water / RADIX + steps->by_water % RADIX;
    int total = -4 * FIELD_BIAS;
    for (int way = 0; way < 4; way++)
        total += (int)(steps->by_heading >> way * FIELD_BITS & ((1U << FIELD_BITS) - 1));
    return total;
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    enum { CREDIT = sizeof(lane) == 1 ? 94 : 2000, LONG_LEG = 12 };
    static sea game;
    counts steps = {(lanes){0} + (lane)LANE_BIAS, .credit = (lanes){0} + (lane)CREDIT,
                    .alive = {1}};
    for (int way = 0; way < 4; way++)
        steps.by_heading += (uint64_t)FIELD_BIAS << way * FIELD_BITS;
    int turns = 0;
    for (start(&game, board); look(&game); eat(&game, trace)) {
        if (FAULT == PRODUCT_ZERO && steps.alive.product == 0)
            break;
        turns += retrace(&game, &steps);
        if (game.leg >= LONG_LEG)
            steps.alive.product *= (uint64_t)game.leg;
    }
    if (trace)
        trace->count = game.meals;
    int turns_by_row = LANES * CREDIT - sum_of_lanes(&steps.credit);
    return total_of(&steps) + turns - turns_by_row;
}
