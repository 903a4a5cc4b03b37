/* One plain solver, with a branch for each mistake. */
#include "mistakes/mistakes.h"

#include "shark_board.h"

#include <stdlib.h>
#include <string.h>

/* Two rings of walls, since one mistake swims into the first. */
enum { MARGIN = 2, STRIDE = SHARK_MAX_SIDE + 2 * MARGIN, GRID = STRIDE * STRIDE };
enum { WALL = UINT8_MAX, NOWHERE = -1, DIGIT_KEYS = 4400 };

typedef struct {
    variant wrong;
    int side, moves[4];
    uint8_t fish[GRID];
    bool lost[GRID];
    int shark, size, eaten;

    /* Of the last search. */
    short distance[GRID], met[GRID];
    int met_count;
    bool keys_seen[DIGIT_KEYS];
} game;

static bool is(const game *self, mistake which, int form) {
    return self->wrong.which == which && self->wrong.form == form;
}

static bool can_enter(const game *self, int cell) {
    int fish = self->fish[cell];
    switch (self->wrong.which) {
    case WALLS_IGNORED:
        return fish != WALL;
    case EQUAL_BLOCKS:
        return fish < self->size;
    case MARK_IS_FOOD:
        return fish <= self->size || fish == SHARK_MARK;
    default:
        return fish <= self->size;
    }
}

static bool is_edible(const game *self, int cell) {
    int fish = self->fish[cell];
    return fish > 0 && fish < self->size + (self->wrong.which == EQUAL_EATEN) &&
           !self->lost[cell] && !(fish == SHARK_MARK && is(self, MARK_IS_WALL, 2));
}

/* Form 0 is text counted from 0, form 1 the same from 1, and form 2 a number. */
static int joined_digits(const game *self, int cell) {
    int row = cell / STRIDE - MARGIN + (self->wrong.form == 1);
    int col = cell % STRIDE - MARGIN + (self->wrong.form == 1);
    return row * (col < 10 ? 10 : 100) + col + (row == 0 && self->wrong.form == 0) * DIGIT_KEYS / 2;
}

static bool meet(game *self, int cell, int distance) {
    if (self->distance[cell] != NOWHERE || (distance > 0 && !can_enter(self, cell)))
        return false;
    if (self->wrong.which == JOINED_DIGITS_KEY) {
        if (self->keys_seen[joined_digits(self, cell)])
            return false;
        self->keys_seen[joined_digits(self, cell)] = true;
    }
    self->distance[cell] = (short)distance;
    self->met[self->met_count++] = (short)cell;
    return true;
}

/* Form 0 has a stack in place of the queue, and form 1 recurses. */
static void search_depth_first(game *self) {
    int stack[GRID] = {self->shark};
    for (int height = 1; height > 0;) {
        int cell = stack[--height];
        for (int turn = 0; turn < 4; turn++) {
            if (!meet(self, cell + self->moves[turn], self->distance[cell] + 1))
                continue;
            if (self->wrong.form == 1)
                stack[height++] = cell;
            stack[height++] = cell + self->moves[turn];
            if (self->wrong.form == 1)
                break;
        }
    }
}

static void search(game *self) {
    mistake which = self->wrong.which;
    bool whole = which == MANHATTAN_CHOICE || which == SMALLEST_FIRST || which == UNREACHABLE_LOST;
    memset(self->distance, NOWHERE, sizeof self->distance);
    if (which == JOINED_DIGITS_KEY)
        memset(self->keys_seen, 0, sizeof self->keys_seen);
    self->met_count = 0;
    meet(self, self->shark, 0);
    if (which == NOT_SHORTEST) {
        search_depth_first(self);
        return;
    }
    for (int next = 0, nearest = GRID; next < self->met_count; next++) {
        int cell = self->met[next];
        if (!whole && nearest <= (which == LAYER_CUT_SHORT ? GRID - 1 : self->distance[cell]))
            return;
        for (int turn = 0; turn < 4; turn++)
            if (meet(self, cell + self->moves[turn], self->distance[cell] + 1) &&
                is_edible(self, cell + self->moves[turn]))
                nearest = self->distance[cell] + 1;
    }
}

static int manhattan(int from, int to) {
    return abs(from / STRIDE - to / STRIDE) + abs(from % STRIDE - to % STRIDE);
}

/* The least wins, and ties go to wins_tie. */
static int rank(const game *self, int cell) {
    switch (self->wrong.which) {
    case MANHATTAN_CHOICE:
        return manhattan(self->shark, cell);
    case SMALLEST_FIRST:
        return self->fish[cell] * GRID + self->distance[cell];
    case TIE_SMALLEST_FISH:
        return self->distance[cell] * GRID + self->fish[cell];
    case MANHATTAN_TIE:
        return self->distance[cell] * GRID + manhattan(self->shark, cell);
    default:
        return self->distance[cell];
    }
}

/* `cell` was met after `best`. */
static bool wins_tie(const game *self, int cell, int best) {
    int form = self->wrong.form;
    int down = cell / STRIDE - best / STRIDE;
    int right = cell % STRIDE - best % STRIDE;
    switch (self->wrong.which) {
    case TIE_LAST: /* a bit for the rows, and one for the columns */
        return down ? (down > 0) == (form & 1) : (right > 0) == (form >> 1);
    case TIE_FIRST_MET:
        return false;
    case TIE_COLUMN_FIRST:
        return right ? right < 0 : down < 0;
    case TIE_ROW_ONLY:
        return down < form;
    case TIE_NEEDS_ROW_AND_COLUMN:
        return down < (form < 2) && right < (form < 1);
    default:
        return cell < best;
    }
}

static int infinity_of(const game *self) {
    int side = self->side;
    const int by_side[SIDE_INFINITIES] = {side,         2 * side - 1,    2 * side,
                                          2 * side + 1, side * side / 2, side * side / 2 + side};
    int form = self->wrong.form;
    return form <= LARGEST_INFINITY ? form : by_side[form - LARGEST_INFINITY - 1];
}

static int choose(game *self) {
    search(self);
    int best = NOWHERE;
    for (int i = 1; i < self->met_count; i++) {
        int cell = self->met[i];
        if (is_edible(self, cell) &&
            (best == NOWHERE || rank(self, cell) < rank(self, best) ||
             (rank(self, cell) == rank(self, best) && wins_tie(self, cell, best))))
            best = cell;
    }
    for (int cell = 0; self->wrong.which == UNREACHABLE_LOST && cell < GRID; cell++)
        self->lost[cell] |= is_edible(self, cell) && self->distance[cell] == NOWHERE;
    bool too_far = best != NOWHERE && self->wrong.which == SMALL_INFINITY &&
                   self->distance[best] >= infinity_of(self);
    return too_far ? NOWHERE : best;
}

static void eat(game *self, int cell) {
    const int miscounts[] = {self->size + 1, self->size - 1, SHARK_START_SIZE, 1, self->size};
    int needed = self->wrong.which == GROWTH_MISCOUNTED ? miscounts[self->wrong.form] : self->size;
    self->eaten += is(self, GROWTH_MISCOUNTED, 4) ? self->fish[cell] : 1;
    self->fish[cell] = 0;
    self->shark = cell;
    if (self->eaten < needed || is(self, GROWTH_CAPPED, self->size) || self->size == WALL - 1)
        return;
    self->size++;
    self->eaten = self->wrong.which == GROWTH_CARRIED ? self->eaten : 0;
}

static void start(game *self, variant wrong, const shark_board *board) {
    static const int moves[4] = {-STRIDE, -1, 1, STRIDE};
    size_t side = board->side;
    self->wrong = wrong;
    self->side = board->side;
    self->size = SHARK_START_SIZE;
    self->eaten = 0;
    for (int turn = 0; turn < 4; turn++)
        self->moves[turn] = moves[direction_in_order(wrong.order, turn)];
    memset(self->lost, 0, sizeof self->lost);
    memset(self->fish, WALL, sizeof self->fish);
    for (size_t row = 0; wrong.which == WALL_IS_20 && row < side + 2; row++)
        memset(&self->fish[(row + 1) * STRIDE + 1], 20, side + 2);
    for (size_t row = 0; row < side; row++)
        memcpy(&self->fish[(row + MARGIN) * STRIDE + MARGIN], &board->cells[row * side], side);

    int shark = shark_board_find_shark(board);
    self->shark = (shark / self->side + MARGIN) * STRIDE + shark % self->side + MARGIN;
    /* The mark is a wall for ever, or a fish of size 9, or such a fish that is never eaten. */
    if (is(self, COLUMN_ZERO, 1) && shark % self->side == 0)
        self->shark = MARGIN * STRIDE + MARGIN;
    else if (is(self, MARK_IS_WALL, 0))
        self->fish[self->shark] = WALL;
    else if (wrong.which != MARK_IS_WALL && !is(self, MARK_IS_FOOD, 0))
        self->fish[self->shark] = 0;
}

/* What the search that found nothing adds to the total, or NEVER_ENDS. */
static int cost_of_ending(const game *self) {
    bool any_edible = false;
    for (int cell = 0; cell < GRID; cell++)
        any_edible |= is(self, UNREACHABLE_HANG, 1) ? self->fish[cell] == 1 : is_edible(self, cell);
    if (self->wrong.which == UNREACHABLE_HANG)
        return any_edible ? NEVER_ENDS : 0;
    /* One bit adds the empty layer after the last, and one charges only for a walled-in fish. */
    if (self->wrong.which != UNREACHABLE_COST || (self->wrong.form >> 1 && !any_edible))
        return 0;
    return self->distance[self->met[self->met_count - 1]] + (self->wrong.form & 1);
}

int variant_solve(variant wrong, const shark_board *board, shark_trace *trace) {
    game self;
    shark_trace unwanted;
    trace = trace ? trace : &unwanted;
    trace->count = 0;
    start(&self, wrong, board);
    if (is(&self, COLUMN_ZERO, 0) && self.shark % STRIDE == MARGIN)
        return 0;
    int total = 0;
    for (int prey; (prey = choose(&self)) != NOWHERE;) {
        bool direct = wrong.which == MANHATTAN_COST || is(&self, MANHATTAN_CHOICE, 1);
        int cost = direct ? manhattan(self.shark, prey) : self.distance[prey];
        total += cost;
        if (trace->count < SHARK_MAX_CELLS - 1)
            trace->meals[trace->count++] =
                (shark_meal){(uint8_t)(prey / STRIDE - MARGIN), (uint8_t)(prey % STRIDE - MARGIN),
                             (uint16_t)cost};
        eat(&self, prey);
        /* Here the 9 moves with the shark, which then finds itself for ever. */
        if (is(&self, MARK_IS_FOOD, 1) && self.size > SHARK_MARK)
            return NEVER_ENDS;
        if (wrong.which == TIME_LIMIT && total >= time_limit_of(wrong.form))
            return total;
    }
    int last = cost_of_ending(&self);
    return last == NEVER_ENDS ? NEVER_ENDS : total + last;
}
