#include "mistakes/mistakes.h"

const rule rule_of_deviation[DEVIATIONS] = {
    [STOPS_EARLY] = RULE_END,
    [EATS_ANOTHER_TIED] = RULE_TIE,
    [COUNTS_STRAIGHT_LINE] = RULE_DISTANCE,
    [STOPPED_WHERE_IT_WAS] = RULE_PASSAGE,
    [STOPPED_BY_EQUAL_FISH] = RULE_PASSAGE,
    [CROSSES_BIGGER_FISH] = RULE_PASSAGE,
    [GROWS_A_MEAL_OFF] = RULE_GROWTH,
    [COUNTS_ONE_SHORT] = RULE_DISTANCE,
    [COUNTS_LONGER] = RULE_DISTANCE,
    [EATS_A_FARTHER_FISH] = RULE_CHOICE,
    [GROWS_AT_ANY_MEAL] = RULE_GROWTH,
    [STOPPED_BY_ANY_CELL] = RULE_PASSAGE,
};

/* The searches bound the time for one board to some hundredths of a second. */
enum { MEMO_SLOTS = 1 << 14, MOST_SEARCHES = MEMO_SLOTS / 2, MOST_MOVES = 48 };

/* From this size on the shark eats anything, so growing changes nothing. */
enum { FULL_SIZE = SHARK_MAX_FISH + 1 };

typedef enum { AS_THE_RULE_SAYS, GROWS, STAYS } growth;

typedef struct {
    short cell; /* NOWHERE ends the game. */
    int cost;
    growth size;
    short blamed; /* This cell stopped it or was crossed; or it is NOWHERE. */
} move;

/* The first is the right one. */
typedef struct {
    int count;
    move at[MOST_MOVES];
} move_list;

typedef struct {
    uint64_t key; /* It is 0 in a free slot. */
    total_set totals;
} memo;

struct game_tree {
    wrong_solver solver;
    game_position start;
    deviation way;
    int searches;
    bool too_large;
    memo memos[MEMO_SLOTS];
    int used_slots[MEMO_SLOTS], used;
};

game_tree *game_tree_new(void) {
    return NEW(game_tree, 1);
}

static bool is_same_move(move a, move b) {
    return a.cell == b.cell && a.cost == b.cost && a.size == b.size;
}

static void add_move(game_tree *self, move_list *moves, move next) {
    for (const move *known = moves->at; known < moves->at + moves->count; known++)
        if (is_same_move(*known, next))
            return;
    if (moves->count == MOST_MOVES)
        self->too_large = true;
    else
        moves->at[moves->count++] = next;
}

static move right_move(game_tree *self, const game_position *at, bool whole) {
    self->searches++;
    self->solver.at = *at;
    int cell = wrong_choose(&self->solver, whole);
    return (move){(short)cell, cell == NOWHERE ? 0 : self->solver.distance[cell],
                  .blamed = NOWHERE};
}

/* After a search, this lists the cells between the shark and `cell` on one shortest path, and then
 * NOWHERE. */
static void trace_path(const wrong_solver *last, int cell, short path[GRID]) {
    while (cell != NOWHERE && last->distance[cell] > 1) {
        int turn = 0;
        while (last->distance[cell + last->moves[turn]] != last->distance[cell] - 1)
            turn++;
        cell += last->moves[turn];
        *path++ = (short)cell;
    }
    *path = NOWHERE;
}

static short first_changed(const short path[], const game_position *before,
                           const game_position *after) {
    while (*path != NOWHERE && before->fish[*path] == after->fish[*path])
        path++;
    return *path;
}

typedef enum { EATEN, START_OR_EATEN, EQUAL_FISH, NEXT_SIZE, BIGGER_FISH, ANY_CELL } cell_kind;

static bool is_of_kind(const game_tree *self, const game_position *at, int cell, cell_kind kind) {
    int fish = at->fish[cell];
    const bool is[] = {[EATEN] = fish != self->start.fish[cell],
                       [START_OR_EATEN] =
                           fish != self->start.fish[cell] || cell == self->start.shark,
                       [EQUAL_FISH] = fish == at->size,
                       [NEXT_SIZE] = fish == at->size + 1,
                       [BIGGER_FISH] = fish > at->size && fish != WALL,
                       [ANY_CELL] = true};
    return is[kind];
}

/* The move if all cells of a kind were walls, or if just one on the right path were. */
static void add_detours(game_tree *self, const game_position *at, const short path[],
                        cell_kind walls, move_list *moves) {
    game_position changed = *at;
    for (int cell = 0; cell < GRID && walls != ANY_CELL; cell++)
        if (is_of_kind(self, at, cell, walls))
            changed.fish[cell] = WALL;
    short blamed = first_changed(path, at, &changed);
    if (blamed != NOWHERE) {
        move detour = right_move(self, &changed, false);
        detour.blamed = blamed;
        add_move(self, moves, detour);
    }
    for (; *path != NOWHERE; path++) {
        if (!is_of_kind(self, at, *path, walls))
            continue;
        changed = *at;
        changed.fish[*path] = WALL;
        move detour = right_move(self, &changed, false);
        detour.blamed = *path;
        add_move(self, moves, detour);
    }
}

/* Adds the move if the shark could swim through all cells of a kind. */
static void add_shortcut(game_tree *self, const game_position *at, cell_kind water,
                         move_list *moves) {
    game_position changed = *at;
    for (int cell = 0; cell < GRID; cell++)
        if (is_of_kind(self, at, cell, water))
            changed.fish[cell] = (uint8_t)at->size;
    move shortcut = right_move(self, &changed, false);
    short path[GRID];
    trace_path(&self->solver, shortcut.cell, path);
    shortcut.blamed = first_changed(path, at, &changed);
    add_move(self, moves, shortcut);
}

/* Adds all that the last search came to: those that tie, or after a whole search every one. */
static void add_other_fish(game_tree *self, move_list *moves) {
    const wrong_solver *last = &self->solver;
    for (const short *cell = last->visited + 1; cell < last->visited + last->visited_count; cell++)
        if (wrong_is_edible(last, *cell))
            add_move(self, moves, (move){*cell, last->distance[*cell], .blamed = NOWHERE});
}

static void add_growth(game_tree *self, const game_position *at, move_list *moves) {
    move other = moves->at[0];
    int meals = at->eaten + 1;
    other.size = meals >= at->size ? STAYS : GROWS;
    if (at->size >= FULL_SIZE)
        return;
    if (self->way == GROWS_A_MEAL_OFF && meals > at->size + 1)
        moves->at[0] = other; /* It has stopped growing. */
    else if (self->way == GROWS_AT_ANY_MEAL || meals >= at->size - 1)
        add_move(self, moves, other);
}

static void add_count(game_tree *self, move_list *moves, int cost) {
    move miscounted = moves->at[0];
    miscounted.cost = cost;
    add_move(self, moves, miscounted);
}

static void list_moves(game_tree *self, const game_position *at, move_list *moves) {
    move right = right_move(self, at, self->way == EATS_A_FARTHER_FISH);
    *moves = (move_list){1, {right}};
    if (right.cell == NOWHERE && self->way != CROSSES_BIGGER_FISH)
        return;
    short path[GRID];
    trace_path(&self->solver, right.cell, path);
    switch (self->way) {
    case STOPS_EARLY:
        add_move(self, moves, (move){NOWHERE, .blamed = NOWHERE});
        break;
    case EATS_ANOTHER_TIED:
    case EATS_A_FARTHER_FISH:
        add_other_fish(self, moves);
        break;
    case COUNTS_STRAIGHT_LINE:
        add_count(self, moves, manhattan(at->shark, right.cell));
        break;
    case COUNTS_ONE_SHORT:
        add_count(self, moves, right.cost - 1);
        break;
    case COUNTS_LONGER:
        add_count(self, moves, right.cost + 1);
        add_count(self, moves, right.cost + 2);
        break;
    case STOPPED_WHERE_IT_WAS:
        add_detours(self, at, path, START_OR_EATEN, moves);
        add_detours(self, at, path, EATEN, moves);
        break;
    case STOPPED_BY_EQUAL_FISH:
        add_detours(self, at, path, EQUAL_FISH, moves);
        break;
    case STOPPED_BY_ANY_CELL:
        add_detours(self, at, path, ANY_CELL, moves);
        break;
    case CROSSES_BIGGER_FISH:
        add_shortcut(self, at, NEXT_SIZE, moves);
        add_shortcut(self, at, BIGGER_FISH, moves);
        break;
    default:
        add_growth(self, at, moves);
    }
}

static game_position after(game_tree *self, const game_position *at, move made) {
    self->solver.at = *at;
    wrong_eat(&self->solver, made.cell);
    game_position next = self->solver.at;
    if (made.size != AS_THE_RULE_SAYS) {
        next.size = made.size == GROWS ? at->size + 1 : at->size;
        next.eaten = made.size == GROWS ? 0 : at->eaten + 1;
    }
    return next;
}

/* `eaten` is a digest of the fish that are gone. */
static memo *find_memo(game_tree *self, const game_position *at, uint64_t eaten) {
    int stage = at->size < FULL_SIZE ? at->size : 0;
    if (stage != 0 && self->way != GROWS_AT_ANY_MEAL)
        stage += at->eaten * FULL_SIZE;
    uint64_t key = rng_next(&(rng){eaten + (uint64_t)(stage * GRID + at->shark)}) | 1;
    int slot = (int)(key >> 32) & (MEMO_SLOTS - 1);
    while (self->memos[slot].key != 0 && self->memos[slot].key != key)
        slot = (slot + 1) % MEMO_SLOTS;
    if (self->memos[slot].key == 0) {
        self->memos[slot] = (memo){key};
        self->used_slots[self->used++] = slot;
    }
    return &self->memos[slot];
}

static uint64_t with_eaten(uint64_t eaten, int cell) {
    return eaten + rng_next(&(rng){(uint64_t)cell});
}

static void add_shifted(total_set *to, const total_set *from, int shift) {
    for (int word = 0; word + shift / 64 < TOTAL_WORDS; word++) {
        to->bits[word + shift / 64] |= from->bits[word] << shift % 64;
        if (shift % 64 != 0 && word + shift / 64 + 1 < TOTAL_WORDS)
            to->bits[word + shift / 64 + 1] |= from->bits[word] >> (64 - shift % 64);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the meals */
static const total_set *totals_from(game_tree *self, const game_position *at, uint64_t eaten) {
    int known = self->used;
    total_set *totals = &find_memo(self, at, eaten)->totals;
    if (self->used == known)
        return totals;
    move_list moves;
    list_moves(self, at, &moves);
    self->too_large |= self->searches > MOST_SEARCHES;
    for (const move *next = moves.at; next < moves.at + moves.count && !self->too_large; next++) {
        if (next->cell == NOWHERE) {
            totals->bits[0] |= 1;
            continue;
        }
        game_position then = after(self, at, *next);
        add_shifted(totals, totals_from(self, &then, with_eaten(eaten, next->cell)), next->cost);
    }
    return totals;
}

bool open_totals(game_tree *self, const shark_board *board, deviation way, total_set *out) {
    while (self->used > 0)
        self->memos[self->used_slots[--self->used]].key = 0;
    wrong_start(&self->solver, (variant){NO_MISTAKE}, board);
    self->start = self->solver.at;
    self->way = way;
    self->searches = 0;
    self->too_large = false;
    *out = *totals_from(self, &self->start, 0);
    return !self->too_large;
}

static bool leads_to(game_tree *self, const game_position *at, uint64_t eaten, move made,
                     int total) {
    if (made.cell == NOWHERE)
        return total == 0;
    game_position then = after(self, at, made);
    const total_set *later = &find_memo(self, &then, with_eaten(eaten, made.cell))->totals;
    return has_total(later, total - made.cost);
}

static void blame(const game_tree *self, const game_position *at, move made, wrong_game *out) {
    out->meal = out->trace.count;
    out->grows = made.size == GROWS;
    out->has_cell = made.blamed != NOWHERE;
    out->crossed = self->way == CROSSES_BIGGER_FISH;
    out->cell = meal_at(out->has_cell ? made.blamed : at->shark, 0);
}

void open_game(game_tree *self, int total, wrong_game *out) {
    *out = (wrong_game){.meal = -1, .is_only_fit = true};
    game_position at = self->start;
    uint64_t eaten = 0;
    for (;;) {
        move_list moves;
        list_moves(self, &at, &moves);
        int chosen = 0;
        while (chosen + 1 < moves.count && !leads_to(self, &at, eaten, moves.at[chosen], total))
            chosen++;
        move made = moves.at[chosen];
        for (int other = chosen + 1; other < moves.count && out->meal < 0; other++)
            out->is_only_fit &= is_same_move(moves.at[other], made) ||
                                !leads_to(self, &at, eaten, moves.at[other], total);
        if (chosen > 0 && out->meal < 0)
            blame(self, &at, made, out);
        if (made.cell == NOWHERE)
            return;
        out->trace.meals[out->trace.count++] = meal_at(made.cell, made.cost);
        out->total += made.cost;
        total -= made.cost;
        eaten = with_eaten(eaten, made.cell);
        at = after(self, &at, made);
    }
}
