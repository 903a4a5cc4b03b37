#include "mistakes/mistakes.h"

/* Any language gets through the first number of queued cells at once, and none through the
 * second. */
static const double few_queued = 3e3, too_many_queued = 2e8;

/* These are the usual shapes of some mistakes, as a variant's `form`. Each line names its
 * mistake. */
enum { LAST_ROW_WINS = 1, LAST_COLUMN_WINS = 2 };               /* TIE_LAST, as bits */
enum { FIRST_MET_WINS, LAST_MET_WINS };                         /* TIE_ROW_ONLY, within a row */
enum { NEITHER_WORSE, COLUMN_BETTER, BOTH_BETTER };             /* TIE_NEEDS_ROW_AND_COLUMN */
enum { TEXT_FROM_0, TEXT_FROM_1, AS_A_NUMBER };                 /* JOINED_DIGITS_KEY, TIE_AS_TEXT */
enum { ONLY_CHOOSES, ALSO_COUNTS };                             /* MANHATTAN_CHOICE */
enum { WITH_A_STACK, BY_RECURSION };                            /* NOT_SHORTEST */
enum { ONE_LATE, ONE_EARLY, EVERY_TWO, EVERY_MEAL, BY_WEIGHT }; /* GROWTH_MISCOUNTED */
enum { WALL_FOR_EVER, FISH_OF_9, UNEATEN_FISH_OF_9 };           /* MARK_IS_WALL */
enum { STAYS_AT_START, MOVES_WITH_SHARK };                      /* MARK_IS_FOOD */
enum { EATEN_ONLY, START_TOO, ALL_AS_FISH_OF_9 };               /* EATEN_IS_WALL */
enum { TO_THE_MEAL, WHOLE_BOARD };                              /* MARKS_ON_POP */
enum { NEVER_STARTS, STARTS_IN_CORNER };                        /* COLUMN_ZERO */
enum { WAITS_FOR_EDIBLE, WAITS_FOR_SIZE_1 };                    /* UNREACHABLE_HANG */
enum { EMPTY_LAYER_TOO = 1, ONLY_IF_WALLED_IN = 2 };            /* UNREACHABLE_COST, as bits */

static bool is(const wrong_solver *self, mistake which, int form) {
    return self->wrong.which == which && self->wrong.form == form;
}

static int row_of(int cell) {
    return cell / STRIDE - RINGS;
}

static int col_of(int cell) {
    return cell % STRIDE - RINGS;
}

int manhattan(int from, int to) {
    return abs(row_of(from) - row_of(to)) + abs(col_of(from) - col_of(to));
}

shark_meal meal_at(int cell, int distance) {
    return (shark_meal){(uint8_t)row_of(cell), (uint8_t)col_of(cell), (uint16_t)distance};
}

static bool can_enter(const wrong_solver *self, int cell) {
    int fish = self->at.fish[cell];
    switch (self->wrong.which) {
    case WALLS_IGNORED:
        return fish != WALL;
    case EQUAL_BLOCKS:
        return fish < self->at.size;
    case MARK_IS_FOOD:
        return fish <= self->at.size || fish == SHARK_MARK;
    default:
        return fish <= self->at.size;
    }
}

bool wrong_is_edible(const wrong_solver *self, int cell) {
    int fish = self->at.fish[cell];
    if (fish == 0 || self->lost[cell])
        return false;
    if (fish == SHARK_MARK && is(self, MARK_IS_WALL, UNEATEN_FISH_OF_9))
        return false;
    return self->wrong.which == EQUAL_EATEN ? fish <= self->at.size : fish < self->at.size;
}

/* As text, a leading 0 keeps the cells of row 0 apart from all others. */
static int joined_digits(const wrong_solver *self, int cell) {
    int first = self->wrong.form == TEXT_FROM_1 ? 1 : 0;
    int row = row_of(cell) + first;
    int col = col_of(cell) + first;
    int key = row * (col < 10 ? 10 : 100) + col;
    return row == 0 && self->wrong.form == TEXT_FROM_0 ? key + DIGIT_KEYS / 2 : key;
}

static bool visit(wrong_solver *self, int cell, int distance) {
    if (self->distance[cell] != NOWHERE || (distance > 0 && !can_enter(self, cell)))
        return false;
    if (self->wrong.which == JOINED_DIGITS_KEY) {
        if (self->keys_seen[joined_digits(self, cell)])
            return false;
        self->keys_seen[joined_digits(self, cell)] = true;
    }
    self->distance[cell] = (short)distance;
    self->visited[self->visited_count++] = (short)cell;
    return true;
}

static void search_depth_first(wrong_solver *self) {
    bool recurses = self->wrong.form == BY_RECURSION;
    int stack[GRID] = {self->at.shark};
    int height = 1;
    while (height > 0) {
        int cell = stack[--height];
        for (int turn = 0; turn < 4; turn++) {
            if (!visit(self, cell + self->moves[turn], self->distance[cell] + 1))
                continue;
            if (recurses)
                stack[height++] = cell;
            stack[height++] = cell + self->moves[turn];
            if (recurses)
                break;
        }
    }
}

static void search_breadth_first(wrong_solver *self, bool whole) {
    int nearest = NOWHERE;
    for (int next = 0; next < self->visited_count; next++) {
        int cell = self->visited[next];
        bool layer_is_done =
            self->wrong.which == LAYER_CUT_SHORT || self->distance[cell] >= nearest;
        if (!whole && nearest != NOWHERE && layer_is_done)
            return;
        for (int turn = 0; turn < 4; turn++) {
            int beside = cell + self->moves[turn];
            if (visit(self, beside, self->distance[cell] + 1) && wrong_is_edible(self, beside))
                nearest = self->distance[beside];
        }
    }
}

/* Marked too late, a cell is queued once for each shortest path to it. */
static void count_copies(wrong_solver *self) {
    double paths[GRID];
    for (int i = 0; i < self->visited_count; i++) {
        int cell = self->visited[i];
        paths[cell] = i == 0 ? 1 : 0;
        for (int turn = 0; turn < 4 && i > 0; turn++)
            if (self->distance[cell + self->moves[turn]] == self->distance[cell] - 1)
                paths[cell] += paths[cell + self->moves[turn]];
        self->queued += paths[cell] - 1;
    }
}

static void search_board(wrong_solver *self, bool whole) {
    mistake which = self->wrong.which;
    memset(self->distance, NOWHERE, sizeof self->distance);
    if (which == JOINED_DIGITS_KEY)
        memset(self->keys_seen, 0, sizeof self->keys_seen);
    self->visited_count = 0;
    visit(self, self->at.shark, 0);
    if (which == NOT_SHORTEST) {
        search_depth_first(self);
        return;
    }
    bool looks_at_all = which == MANHATTAN_CHOICE || which == SMALLEST_FIRST ||
                        which == UNREACHABLE_LOST || which == DISTANCE_AS_TEXT ||
                        is(self, MARKS_ON_POP, WHOLE_BOARD);
    search_breadth_first(self, whole || looks_at_all);
    if (which == MARKS_ON_POP)
        count_copies(self);
}

/* The least wins, and ties go to wins_tie. */
static int rank(const wrong_solver *self, int cell) {
    switch (self->wrong.which) {
    case MANHATTAN_CHOICE:
        return manhattan(self->at.shark, cell);
    case SMALLEST_FIRST:
        return self->at.fish[cell] * GRID + self->distance[cell];
    case TIE_SMALLEST_FISH:
        return self->distance[cell] * GRID + self->at.fish[cell];
    case MANHATTAN_TIE:
        return self->distance[cell] * GRID + manhattan(self->at.shark, cell);
    case DISTANCE_AS_TEXT:
        return 0;
    default:
        return self->distance[cell];
    }
}

static bool is_first_as_text(const wrong_solver *self, int cell, int best) {
    int first = self->wrong.form == TEXT_FROM_1 ? 1 : 0;
    char texts[2][40];
    const int cells[2] = {cell, best};
    for (int i = 0; i < 2; i++)
        snprintf(texts[i], sizeof texts[i], "%d,%d,%d", self->distance[cells[i]],
                 row_of(cells[i]) + first, col_of(cells[i]) + first);
    return strcmp(texts[0], texts[1]) < 0;
}

/* `cell` was visited after `best`. */
static bool wins_tie(const wrong_solver *self, int cell, int best) {
    int form = self->wrong.form;
    int down = row_of(cell) - row_of(best);
    int right = col_of(cell) - col_of(best);
    switch (self->wrong.which) {
    case TIE_LAST:
        if (down != 0)
            return form & LAST_ROW_WINS ? down > 0 : down < 0;
        return form & LAST_COLUMN_WINS ? right > 0 : right < 0;
    case TIE_FIRST_MET:
        return false;
    case TIE_COLUMN_FIRST:
        return right != 0 ? right < 0 : down < 0;
    case TIE_ROW_ONLY:
        return form == LAST_MET_WINS ? down <= 0 : down < 0;
    case TIE_NEEDS_ROW_AND_COLUMN:
        if (form == BOTH_BETTER)
            return down < 0 && right < 0;
        return down <= 0 && (form == COLUMN_BETTER ? right < 0 : right <= 0);
    case TIE_AS_TEXT:
    case DISTANCE_AS_TEXT:
        return is_first_as_text(self, cell, best);
    default:
        return cell < best;
    }
}

static bool is_better(const wrong_solver *self, int cell, int best) {
    if (best == NOWHERE)
        return true;
    if (rank(self, cell) != rank(self, best))
        return rank(self, cell) < rank(self, best);
    return wins_tie(self, cell, best);
}

static int infinity_of(const wrong_solver *self) {
    int side = self->side;
    const int by_side[SIDE_INFINITIES] = {side,         2 * side - 1,    2 * side,
                                          2 * side + 1, side * side / 2, side * side / 2 + side};
    int form = self->wrong.form;
    return form <= LARGEST_INFINITY ? form : by_side[form - LARGEST_INFINITY - 1];
}

int wrong_choose(wrong_solver *self, bool whole) {
    search_board(self, whole);
    int best = NOWHERE;
    for (int i = 1; i < self->visited_count; i++)
        if (wrong_is_edible(self, self->visited[i]) && is_better(self, self->visited[i], best))
            best = self->visited[i];
    if (self->wrong.which == UNREACHABLE_LOST)
        for (int cell = 0; cell < GRID; cell++)
            self->lost[cell] |= wrong_is_edible(self, cell) && self->distance[cell] == NOWHERE;
    if (best != NOWHERE && self->wrong.which == SMALL_INFINITY &&
        self->distance[best] >= infinity_of(self))
        return NOWHERE;
    return best;
}

static int meals_to_grow(const wrong_solver *self) {
    if (self->wrong.which != GROWTH_MISCOUNTED)
        return self->at.size;
    const int miscounts[] = {[ONE_LATE] = self->at.size + 1,
                             [ONE_EARLY] = self->at.size - 1,
                             [EVERY_TWO] = SHARK_START_SIZE,
                             [EVERY_MEAL] = 1,
                             [BY_WEIGHT] = self->at.size};
    return miscounts[self->wrong.form];
}

static uint8_t left_by_a_meal(const wrong_solver *self) {
    if (self->wrong.which != EATEN_IS_WALL)
        return 0;
    return self->wrong.form == ALL_AS_FISH_OF_9 ? SHARK_MARK : WALL;
}

void wrong_eat(wrong_solver *self, int cell) {
    game_position *at = &self->at;
    at->eaten += is(self, GROWTH_MISCOUNTED, BY_WEIGHT) ? at->fish[cell] : 1;
    /* A 9 that is eaten is gone, or the game would never end. */
    at->fish[cell] = at->fish[cell] == SHARK_MARK ? 0 : left_by_a_meal(self);
    at->shark = cell;
    if (at->eaten < meals_to_grow(self) || is(self, GROWTH_CAPPED, at->size) ||
        at->size == WALL - 1)
        return;
    at->size++;
    if (self->wrong.which != GROWTH_CARRIED)
        at->eaten = 0;
}

static uint8_t left_at_the_start(const wrong_solver *self) {
    if (is(self, MARK_IS_WALL, WALL_FOR_EVER) || is(self, EATEN_IS_WALL, START_TOO))
        return WALL;
    bool mark_stays = self->wrong.which == MARK_IS_WALL || is(self, MARK_IS_FOOD, STAYS_AT_START) ||
                      is(self, EATEN_IS_WALL, ALL_AS_FISH_OF_9);
    return mark_stays ? SHARK_MARK : 0;
}

void wrong_start(wrong_solver *self, variant wrong, const shark_board *board) {
    static const int moves[4] = {-STRIDE, -1, 1, STRIDE};
    game_position *at = &self->at;
    size_t side = board->side;
    self->wrong = wrong;
    self->side = board->side;
    self->queued = 0;
    at->size = SHARK_START_SIZE;
    at->eaten = 0;
    for (int turn = 0; turn < 4; turn++)
        self->moves[turn] = moves[direction_in_order(wrong.order, turn)];
    memset(self->lost, 0, sizeof self->lost);
    memset(at->fish, WALL, sizeof at->fish);
    if (wrong.which == WALL_IS_20)
        for (size_t row = 0; row < side + 2; row++)
            memset(&at->fish[(row + 1) * STRIDE + 1], 20, side + 2);
    for (size_t row = 0; row < side; row++)
        memcpy(&at->fish[(row + RINGS) * STRIDE + RINGS], &board->cells[row * side], side);

    int shark = shark_board_find_shark(board);
    at->shark = (shark / self->side + RINGS) * STRIDE + shark % self->side + RINGS;
    if (is(self, COLUMN_ZERO, STARTS_IN_CORNER) && col_of(at->shark) == 0)
        at->shark = RINGS * STRIDE + RINGS;
    else
        at->fish[at->shark] = left_at_the_start(self);
}

static bool has_walled_in_fish(const wrong_solver *self) {
    bool only_size_1 = is(self, UNREACHABLE_HANG, WAITS_FOR_SIZE_1);
    for (int cell = 0; cell < GRID; cell++)
        if (only_size_1 ? self->at.fish[cell] == 1 : wrong_is_edible(self, cell))
            return true;
    return false;
}

/* Returns the total, after the search that found nothing. */
static int final_total(const wrong_solver *self, int total) {
    int form = self->wrong.form;
    switch (self->wrong.which) {
    case UNREACHABLE_HANG:
        return has_walled_in_fish(self) ? NEVER_ENDS : total;
    case UNREACHABLE_COST:
        if (form & ONLY_IF_WALLED_IN && !has_walled_in_fish(self))
            return total;
        return total + self->distance[self->visited[self->visited_count - 1]] +
               (form & EMPTY_LAYER_TOO);
    case MARKS_ON_POP:
        if (self->queued <= few_queued)
            return total;
        return self->queued < too_many_queued ? MAY_END : NEVER_ENDS;
    default:
        return total;
    }
}

int variant_solve(variant wrong, const shark_board *board, shark_trace *trace) {
    wrong_solver self;
    shark_trace unwanted;
    if (!trace)
        trace = &unwanted;
    trace->count = 0;
    wrong_start(&self, wrong, board);
    if (is(&self, COLUMN_ZERO, NEVER_STARTS) && col_of(self.at.shark) == 0)
        return 0;
    bool counts_straight =
        wrong.which == MANHATTAN_COST || is(&self, MANHATTAN_CHOICE, ALSO_COUNTS);
    int total = 0;
    for (int prey = wrong_choose(&self, false); prey != NOWHERE;
         prey = wrong_choose(&self, false)) {
        int cost = counts_straight ? manhattan(self.at.shark, prey) : self.distance[prey];
        total += cost;
        if (trace->count < SHARK_MAX_CELLS - 1)
            trace->meals[trace->count++] = meal_at(prey, cost);
        wrong_eat(&self, prey);
        /* A shark that has outgrown its own 9 finds itself for ever. */
        if (is(&self, MARK_IS_FOOD, MOVES_WITH_SHARK) && self.at.size > SHARK_MARK)
            return NEVER_ENDS;
        if (wrong.which == TIME_LIMIT && total >= time_limit_of(wrong.form))
            return total;
    }
    return final_total(&self, total);
}
