/* The games that can be played if one rule is left open: at any meal the shark may follow it, or
 * break it in one given way. */
#ifndef SHARK_OPEN_RULE_H
#define SHARK_OPEN_RULE_H

#include "mistakes/wrong_solver.h"

/* The ways, narrowest first: those that allow the fewest totals. */
typedef enum {
    STOPS_EARLY,
    EATS_ANOTHER_TIED,
    COUNTS_STRAIGHT_LINE,
    STOPPED_WHERE_IT_WAS, /* by its start, or by a cell where it has eaten */
    STOPPED_BY_EQUAL_FISH,
    CROSSES_BIGGER_FISH,
    GROWS_A_MEAL_OFF, /* early or late, or never again */
    COUNTS_ONE_SHORT,
    COUNTS_LONGER, /* by one or two */
    EATS_A_FARTHER_FISH,
    GROWS_AT_ANY_MEAL,
    STOPPED_BY_ANY_CELL,
    COUNTS_ANYTHING, /* which only a trace can show */
    DEVIATIONS
} deviation;

extern const rule rule_of_deviation[DEVIATIONS];

enum { TOTAL_WORDS = 32, MOST_TOTAL = 64 * TOTAL_WORDS - 1 };

typedef struct {
    uint64_t bits[TOTAL_WORDS];
} total_set;

static inline bool has_total(const total_set *set, int total) {
    return total >= 0 && total <= MOST_TOTAL && set->bits[total / 64] >> total % 64 & 1;
}

/* A wrong game, and the first place where it breaks the rule. */
typedef struct {
    int total;
    shark_trace trace;
    int meal;         /* counted from 0; the trace's count if it stops there */
    bool is_only_fit; /* no game with that total first breaks the rule in another place or way */
    bool grows;       /* after that meal, though it should not; or else the other way round */
    bool has_cell;    /* a cell is to blame, which stopped it or which it crossed */
    bool crossed;
    shark_meal cell; /* its row and column */
} wrong_game;

/* Room for the memoized search. */
typedef struct game_tree game_tree;
game_tree *game_tree_new(void);
void game_tree_free(game_tree *self);

/* Every total that such a game can have. With a `trace`, only games that follow it count, and their
 * totals read as 0. Returns false if there are too many games to tell. */
bool open_totals(game_tree *self, const shark_board *board, deviation way, const shark_trace *trace,
                 total_set *out);

/* After open_totals: one of its games with that total, which keeps to the rule as long as it
 * can. */
void open_game(game_tree *self, int total, wrong_game *out);

#endif
