/* A long leg is a long corridor that never touches itself. Annealing one corridor is slow, since
 * nearly every edit cuts it and must be scored by a search. So this anneals any set of corridors,
 * scored as cells less a fee for each piece: an edit is then local, and pieces break and rejoin
 * freely until the fee leaves one. */
#include "search/moves.h"

#include <string.h>

enum { STRIDE = SHARK_MAX_SIDE + 2, GRID = STRIDE * STRIDE, STAGES = 32, STEPS_PER_CELL = 16 };

static const int around[8] = {-STRIDE,     -1,          1,          STRIDE,
                              -STRIDE - 1, -STRIDE + 1, STRIDE - 1, STRIDE + 1};

typedef struct {
    uint8_t open[GRID];
    uint8_t links[GRID]; /* open neighbours */
    int cells, pieces;
} corridors;

static void toggle(corridors *dug, int cell) {
    int change = dug->open[cell] ? -1 : 1;
    dug->open[cell] ^= 1;
    dug->cells += change;
    dug->pieces += change * (1 - dug->links[cell]);
    for (int i = 0; i < 4; i++)
        dug->links[cell + around[i]] = (uint8_t)(dug->links[cell + around[i]] + change);
}

static bool would_branch(const corridors *dug, int cell) {
    int branches = dug->links[cell] > 2;
    for (int i = 0; i < 4; i++)
        branches |= dug->open[cell + around[i]] & (dug->links[cell + around[i]] > 1);
    return branches;
}

static bool lies_on_loop(const corridors *dug, int cell) {
    int previous = 0;
    for (int i = 0; i < 4; i++)
        previous = dug->open[cell + around[i]] ? cell + around[i] : previous;
    for (int at = cell; dug->links[at] == 2;) {
        int next = -previous;
        for (int i = 0; i < 4; i++)
            next += dug->open[at + around[i]] * (at + around[i]);
        previous = at;
        at = next;
        if (at == cell)
            return true;
    }
    return false;
}

/* Fills or digs `cell`. Where digging would branch, it fills `nearby` in exchange. */
static void try_edit(corridors *dug, int cell, int nearby, double odds[3][5], rng *random) {
    if (dug->open[cell]) {
        if (rng_fraction(random) < odds[0][dug->links[cell] + 1])
            toggle(dug, cell);
        return;
    }
    bool exchange = would_branch(dug, cell);
    if (exchange && !dug->open[nearby])
        return;
    int pieces = dug->pieces;
    if (exchange)
        toggle(dug, nearby);
    if (!would_branch(dug, cell)) {
        toggle(dug, cell);
        if (rng_fraction(random) < odds[2 - exchange][dug->pieces - pieces + 2] &&
            !lies_on_loop(dug, cell))
            return;
        toggle(dug, cell);
    }
    if (exchange)
        toggle(dug, nearby);
}

/* odds[c + 1][p + 2] is the chance to keep an edit that adds c cells and p pieces. */
static void set_odds(double odds[3][5], double fee, double temperature) {
    for (int cells = -1; cells <= 1; cells++)
        for (int pieces = -2; pieces <= 2; pieces++)
            odds[cells + 1][pieces + 2] = exp((cells - fee * pieces) / temperature);
}

static void draw(shark_board *board, int side, const corridors *dug) {
    bitboard open = {{0}};
    spot shark = {0, 0};
    for (int row = 0; row < side; row++) {
        for (int col = 0; col < side; col++) {
            if (dug->open[(row + 1) * STRIDE + col + 1]) {
                shark = (spot){row, col};
                bitboard_flip(&open, shark);
            }
        }
    }
    draw_walls(board, side, &open, shark);
}

/* Short runs are enough for small boards. */
static int side_worth(int effort, rng *random) {
    int side = random_side(random);
    while (side * side < 12 * effort && side < SHARK_MAX_SIDE * 3 / 4)
        side = random_side(random);
    return side;
}

void anneal_corridor(shark_board *board, int side, int effort, rng *random) {
    side = side ? side : side_worth(effort, random);
    /* A low fee packs tighter, but takes longer to end in one piece. */
    double fee = 1.9 + 2.3 / sqrt(effort);
    corridors dug = {0};
    corridors best = dug;
    for (int stage = 0; stage < STAGES; stage++) {
        double odds[3][5];
        set_odds(odds, fee, fee * (0.175 - 0.085 * stage / STAGES));
        for (int steps = effort * STEPS_PER_CELL * side * side; steps > 0; steps--) {
            uint64_t bits = rng_next(random);
            int row = (uint16_t)bits * side >> 16;
            int col = (uint16_t)(bits >> 16) * side >> 16;
            int cell = (row + 1) * STRIDE + col + 1;
            try_edit(&dug, cell, cell + around[bits >> 61], odds, random);
            if (dug.pieces == 1 && dug.cells > best.cells)
                best = dug;
        }
    }
    draw(board, side, best.cells > dug.cells / 2 ? &best : &dug);
    stock_far_end(board, random);
}

void edit_corridor(shark_board *board, rng *random) {
    enum { WINDOW = 6, STEPS = 1500 };
    const double fee = 2.6;
    int side = board->side;
    spot route[SHARK_MAX_CELLS];
    corridors dug = {0};
    for (int step = find_longest_route(board, route); step >= 0; step--)
        toggle(&dug, (route[step].row + 1) * STRIDE + route[step].col + 1);
    const corridors before = dug;
    double odds[3][5];
    set_odds(odds, fee, fee * (0.13 + 0.12 * rng_fraction(random)));

    int width = side < WINDOW ? side : WINDOW;
    int corner = (rng_between(random, 0, side - width) + 1) * STRIDE;
    corner += rng_between(random, 0, side - width) + 1;
    for (int step = 0; step < STEPS; step++) {
        int cell = corner + rng_below(random, width) * STRIDE;
        cell += rng_below(random, width);
        try_edit(&dug, cell, cell + around[rng_below(random, 8)], odds, random);
        if (step % 64 == 63 && dug.pieces == 1 && dug.cells >= before.cells - 1 &&
            memcmp(dug.open, before.open, sizeof dug.open) != 0) {
            draw(board, side, &dug);
            stock_far_end(board, random);
            return;
        }
    }
}
