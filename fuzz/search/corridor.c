/* A long leg is a long corridor that never touches itself. Annealing one corridor is slow, since
 * nearly every edit cuts it and must be scored by a search. So this anneals any set of corridors,
 * scored as cells less a fee for each piece: an edit is then local, and pieces break and rejoin
 * freely until the fee leaves one. */
#include "search/moves.h"

enum { STRIDE = SHARK_MAX_SIDE + 2, GRID = STRIDE * STRIDE, NO_CELL = 0 };
#define NO_MOVE (-INFINITY)

/* A corridor cools in stages, each with this many moves for each cell and unit of effort. Its
 * temperatures are in units of the fee for a piece. */
enum { CORRIDOR_STAGES = 32, CORRIDOR_MOVES_A_CELL = 16 };
static const double corridor_first_heat = 0.175, corridor_cooling = 0.085;

/* A low fee packs tighter, but takes longer to end in one piece. So the extra is for short runs. */
static const double least_corridor_fee = 1.9, extra_corridor_fee = 2.3;

/* Bending melts a square of this side for at most that many moves, and looks at the result every so
 * often. It is warm enough for the corridor to break, and cool enough for it to join again. */
enum { BEND_WINDOW = 6, BEND_MOVES = 1500, BEND_CHECK_INTERVAL = 64 };
static const double bend_fee = 2.6, bend_heat = 0.19;

static const int around[8] = {-STRIDE,     -1,          1,          STRIDE,
                              -STRIDE - 1, -STRIDE + 1, STRIDE - 1, STRIDE + 1};

typedef struct {
    uint8_t open[GRID];
    uint8_t links[GRID]; /* Each counts a cell's open neighbours. */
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

typedef struct {
    corridors dug;
    double fee;
    int corner, width;   /* It digs and fills in this square. */
    int to_fill, to_dig; /* The move that was chosen changes these cells. Either may be NO_CELL. */
    corridors best;      /* This is the longest that was in one piece. */
} digging;

static double gain_of(const digging *self, int cells, int pieces) {
    return cells - self->fee * pieces;
}

/* Chooses a cell to fill or dig, and returns what that would add to the score. Where digging would
 * branch, the move also fills a cell nearby. */
static double choose_move(digging *self, rng *random) {
    corridors *dug = &self->dug;
    uint64_t bits = rng_next(random);
    int row = (uint16_t)bits * self->width >> 16;
    int col = (uint16_t)(bits >> 16) * self->width >> 16;
    int cell = self->corner + row * STRIDE + col;
    int nearby = cell + around[bits >> 61];

    self->to_fill = dug->open[cell] ? cell : NO_CELL;
    self->to_dig = dug->open[cell] ? NO_CELL : cell;
    if (dug->open[cell])
        return gain_of(self, -1, dug->links[cell] - 1);
    if (!would_branch(dug, cell))
        return gain_of(self, 1, 1 - dug->links[cell]);
    if (!dug->open[nearby])
        return NO_MOVE;

    self->to_fill = nearby;
    toggle(dug, nearby);
    bool branches = would_branch(dug, cell);
    int pieces = dug->links[nearby] - dug->links[cell];
    toggle(dug, nearby);
    return branches ? NO_MOVE : gain_of(self, 0, pieces);
}

static void make_move(digging *self) {
    if (self->to_fill != NO_CELL)
        toggle(&self->dug, self->to_fill);
    if (self->to_dig != NO_CELL)
        toggle(&self->dug, self->to_dig);
}

/* Looking for a loop means walking the corridor, so it waits until a move is accepted. */
static void dig(digging *self, long moves, double heat, rng *random) {
    for (; moves > 0; moves--) {
        double gain = choose_move(self, random);
        if (gain == NO_MOVE || !annealing_accepts(gain, heat * self->fee, random))
            continue;
        make_move(self);
        /* Making a move again undoes it. */
        if (self->to_dig != NO_CELL && lies_on_loop(&self->dug, self->to_dig))
            make_move(self);
        if (self->dug.pieces == 1 && self->dug.cells > self->best.cells)
            self->best = self->dug;
    }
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

void anneal_corridor(shark_board *board, int side, int effort, rng *random) {
    if (side == ANY_SIDE)
        side = random_side(random);
    digging self = {.fee = least_corridor_fee + extra_corridor_fee / sqrt(effort),
                    .corner = STRIDE + 1,
                    .width = side};
    for (int stage = 0; stage < CORRIDOR_STAGES; stage++)
        dig(&self, (long)effort * CORRIDOR_MOVES_A_CELL * side * side,
            corridor_first_heat - corridor_cooling * stage / (double)CORRIDOR_STAGES, random);
    draw(board, side, self.best.cells > self.dug.cells / 2 ? &self.best : &self.dug);
    place_at_far_end(board, random);
}

bool bend_corridor(shark_board *board, rng *random) {
    int side = board->side;
    digging self = {.fee = bend_fee, .width = side < BEND_WINDOW ? side : BEND_WINDOW};
    self.corner = (rng_between(random, 0, side - self.width) + 1) * STRIDE;
    self.corner += rng_between(random, 0, side - self.width) + 1;
    spot route[SHARK_MAX_CELLS];
    for (int step = find_longest_route(board, route); step >= 0; step--)
        toggle(&self.dug, (route[step].row + 1) * STRIDE + route[step].col + 1);

    const corridors before = self.dug;
    for (int moves = 0; moves < BEND_MOVES; moves += BEND_CHECK_INTERVAL) {
        dig(&self, BEND_CHECK_INTERVAL, bend_heat, random);
        bool changed = memcmp(self.dug.open, before.open, sizeof before.open) != 0;
        if (changed && self.dug.pieces == 1 && self.dug.cells >= before.cells - 1) {
            draw(board, side, &self.dug);
            place_at_far_end(board, random);
            return true;
        }
    }
    return false;
}
