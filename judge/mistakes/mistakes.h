/* This folder explains a program's wrong answer by playing the game wrongly too (wrong_solver.c). A
 * program that answers just as one variant of the catalogue does has that mistake (diagnose.c). One
 * that matches none may still break only one rule, which shows when that rule is left open
 * (broken_rule.c). It is for people who misread the puzzle, and says nothing of an optimized
 * core. */
#ifndef SHARK_MISTAKES_H
#define SHARK_MISTAKES_H

#include "triage/triage.h"

/* ---- history.c: what a program has answered so far. Subjects on several threads may share one. */

typedef struct {
    shark_board board;
    outcome_kind kind;
    int got;
} observation;

typedef struct {
    GMutex lock;
    GArray *observations;
    guint passes, failures;
} run_history;

run_history *history_new(void);
void history_add(run_history *self, const shark_board *board, const outcome *result);

/* ---- explain.c is the way into this folder. It takes a confirmed finding. */

void shrink_and_explain(subject *tested, const run_history *history, finding *found);

/* ---- catalogue.c: the rules misread, each in one way. */

typedef enum {
    NO_RULE,
    RULE_TIE,
    RULE_CHOICE,
    RULE_DISTANCE,
    RULE_PASSAGE,
    RULE_GROWTH,
    RULE_END,
    RULES
} rule;

/* NO_RULE has NULL. */
extern const char *const rule_names[RULES];

typedef enum {
    NO_MISTAKE,
    TIE_LAST,
    TIE_FIRST_MET,
    TIE_COLUMN_FIRST,
    TIE_ROW_ONLY,
    TIE_SMALLEST_FISH,
    TIE_NEEDS_ROW_AND_COLUMN,
    LAYER_CUT_SHORT,
    TIE_AS_TEXT,
    DISTANCE_AS_TEXT,
    MANHATTAN_COST,
    MANHATTAN_CHOICE,
    MANHATTAN_TIE,
    WALLS_IGNORED,
    SMALLEST_FIRST,
    NOT_SHORTEST,
    JOINED_DIGITS_KEY,
    EQUAL_BLOCKS,
    EQUAL_EATEN,
    GROWTH_CARRIED,
    GROWTH_CAPPED,
    GROWTH_MISCOUNTED,
    MARK_IS_WALL,
    MARK_IS_FOOD,
    EATEN_IS_WALL,
    MARKS_ON_POP,
    COLUMN_ZERO,
    UNREACHABLE_COST,
    UNREACHABLE_HANG,
    UNREACHABLE_LOST,
    WALL_IS_20,
    SMALL_INFINITY,
    TIME_LIMIT,
    MISTAKES
} mistake;

typedef struct {
    mistake which;
    int form;  /* This is one of its usual shapes, or its number: see wrong_solver.c. */
    int order; /* It tries the four directions in this order, which is below DIRECTION_ORDERS. */
} variant;

enum { DIRECTION_ORDERS = 24, LARGEST_INFINITY = 240, SIDE_INFINITIES = 6 };

typedef struct {
    const char *name;
    rule broken;
    int first_form, last_form;
    bool order_matters;
    const char *what, *rule, *fix;
} mistake_info;

extern const mistake_info mistake_infos[MISTAKES];

enum { MOST_VARIANTS = 1024 };

/* Returns how many there are. */
size_t list_variants(variant out[MOST_VARIANTS]);

/* Returns a line that says what the variant's parameter is; or "". */
const char *describe_variant(variant wrong);

/* Returns direction `turn` of an order: 0 is up, 1 left, 2 right and 3 down. */
int direction_in_order(int order, int turn);

int time_limit_of(int form);

/* ---- wrong_solver.c is one plain solver that can make each mistake of the catalogue. With no
 * mistake, it also plays the games in which a rule is left open. */

enum {
    NEVER_ENDS = -1,
    MAY_END = -4 /* It is slow here, by an amount that depends on the language. */
};

/* Returns the total as that variant plays, or one of the above. `trace` may be NULL. */
int variant_solve(variant wrong, const shark_board *board, shark_trace *trace);

/* Cells are numbered in a grid with two rings of walls, since one mistake swims into the first. */
enum { RINGS = 2, STRIDE = SHARK_MAX_SIDE + 2 * RINGS, GRID = STRIDE * STRIDE };
enum { WALL = UINT8_MAX, NOWHERE = -1, DIGIT_KEYS = 200 * (SHARK_MAX_SIDE + 2) };

typedef struct {
    uint8_t fish[GRID];
    int shark, size;
    int eaten; /* It has had this many meals since it last grew. */
} game_position;

typedef struct {
    variant wrong;
    int side, moves[4];
    game_position at;
    bool lost[GRID]; /* It has given up on these cells. */
    double queued; /* Its searches would have queued this many cells, if each is marked too late. */

    /* The rest describes the last search. */
    short distance[GRID], visited[GRID];
    int visited_count;
    bool keys_seen[DIGIT_KEYS];
} wrong_solver;

void wrong_start(wrong_solver *self, variant wrong, const shark_board *board);

/* Searches as far as the next meal, or with `whole` all that can be reached. Returns the cell of
 * that meal, or NOWHERE. */
int wrong_choose(wrong_solver *self, bool whole);

bool wrong_is_edible(const wrong_solver *self, int cell);
void wrong_eat(wrong_solver *self, int cell);

int manhattan(int from, int to);
shark_meal meal_at(int cell, int distance);

/* ---- questions.c: naming a mistake and finding a rule both ask the program about boards. */

enum {
    NO_TOTAL = -2, /* It crashed or printed no number, as no variant does. */
    NO_REPLY = -3  /* There is no time left to ask. */
};

typedef struct {
    /* It returns the total, NEVER_ENDS if the program ran out of time or memory, or one of the
     * above. `may_hang` says that a short wait will do. */
    int (*ask)(const shark_board *board, bool may_hang, void *context);
    void *context;
} respondent;

/* Returns one corridor with one fish, at least LARGEST_INFINITY steps from the shark. */
shark_board long_corridor(rng *random);

/* Returns the same with its fish that many steps away, if that is nearer. */
shark_board corridor_with_leg(const shark_board *corridor, int steps);

/* ---- diagnose.c names a program's mistake, or declines to. */

typedef struct {
    shark_board board;
    int total; /* It is as a respondent gives it. */
} known_answer;

/* Returns a variant that answers as the program has on all of `known`, and as it does on some
 * hundreds of boards that tell mistakes apart; or NO_MISTAKE. known[0] is the failure to explain.
 * Elsewhere in `known`, time running out proves nothing, since the limit may have been short. */
variant diagnose(const known_answer known[], size_t count, respondent program);

/* From a board on which the variant is wrong, returns the smallest such board that it can find. */
shark_board shrink_for_variant(variant wrong, const shark_board *board);

/* ---- open_rule.c plays every game that there is if one rule is left open. At any meal the shark
 * may follow it, or break it in one given way. */

/* The ways that allow the fewest totals come first. */
typedef enum {
    STOPS_EARLY,
    EATS_ANOTHER_TIED,
    COUNTS_STRAIGHT_LINE,
    STOPPED_WHERE_IT_WAS, /* That is its start, or a cell where it has eaten. */
    STOPPED_BY_EQUAL_FISH,
    CROSSES_BIGGER_FISH,
    GROWS_A_MEAL_OFF, /* It grows early or late, or never again. */
    COUNTS_ONE_SHORT,
    COUNTS_LONGER, /* It counts one or two too many. */
    EATS_A_FARTHER_FISH,
    GROWS_AT_ANY_MEAL,
    STOPPED_BY_ANY_CELL,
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

/* This is a wrong game, and the first place where it breaks the rule. */
typedef struct {
    int total;
    shark_trace trace;
    int meal;         /* It counts from 0, and is the trace's count if the game stops there. */
    bool is_only_fit; /* No game with that total first breaks the rule in another place or way. */
    bool grows; /* It grows after that meal, though it should not; or else the other way round. */
    bool has_cell; /* A cell is to blame, which stopped it or which it crossed. */
    bool crossed;
    shark_meal cell; /* Only its row and column are set. */
} wrong_game;

/* This is room for the memoized search. */
typedef struct game_tree game_tree;
game_tree *game_tree_new(void);

/* Sets every total that such a game can have. Returns false if there are too many games to tell. */
bool open_totals(game_tree *self, const shark_board *board, deviation way, total_set *out);

/* After open_totals, this gives one of its games with that total, which keeps to the rule as long
 * as it can. */
void open_game(game_tree *self, int total, wrong_game *out);

/* ---- broken_rule.c finds the one rule that a program breaks, where its mistake has no name.
 * Silence is better than a wrong lead, so a rule is claimed only if it explains every one of many
 * failing boards, and does not explain made-up answers as easily. */

typedef struct {
    rule broken; /* With NO_RULE, the rest means nothing. */
    deviation way;
    /* It explains all these failing boards; or it is 0 if a named mistake gave the rule. */
    int boards;
    bool has_game;
    wrong_game game; /* It is played on the counterexample. */

    /* With no rule, this is what every game that failed has and few of the others; or NULL.
     * `boards` is set then too. */
    const char *common_trait;
    int same_total; /* It gave this total on all of them; or this is NO_TOTAL. */

    /* These are for RULE_END. */
    int shortest_leg_failed, longest_leg_swum;
} rule_verdict;

/* The other boards are made at random and by editing `board`. Their games are at most a little
 * longer than its game, since a long one can end with almost any total, and may show a second
 * mistake that has no part in this failure. */
rule_verdict find_broken_rule(const shark_board *board, int total, respondent program);

/* Moves a verdict to another failing board. Returns false if the rule does not explain that one. */
bool explain_by_rule(rule_verdict *verdict, const shark_board *board, int total);

/* Returns whether breaking the rule in that way could change the total. `tree` is room to work
 * in. */
bool rule_matters(const rule_verdict *verdict, const shark_board *board, game_tree *tree);

/* Returns the verdict on a board that a variant gets wrong. */
rule_verdict rule_of_variant(variant wrong, const shark_board *board);

/* ---- explanation.c: sets the finding's `why`. */

void write_explanation(finding *found, variant named, const rule_verdict *verdict,
                       bool ran_out_of_time);

#endif
