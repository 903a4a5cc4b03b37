/* The highest value so far of each goal, with the board that reached it. The search climbs from
 * these boards, the corpus keeps them, and summaries show their values. */
#ifndef SHARK_RECORDS_H
#define SHARK_RECORDS_H

#include "game/measures.h"
#include "sites/readings.h"

/* The goals are the measures of a game, then the longest leg for each side, and then the numbers of
 * the code under test, site by site. */
enum {
    FIRST_NUMBER = MEASURE_COUNT + SHARK_MAX_SIDE - SHARK_MIN_SIDE + 1,
    MOST_GOALS = FIRST_NUMBER + MOST_SITES * SITE_NUMBERS
};

static inline int leg_goal(int side) {
    return MEASURE_COUNT + side - SHARK_MIN_SIDE;
}

static inline int site_of_goal(int goal) {
    return (goal - FIRST_NUMBER) / SITE_NUMBERS;
}

static inline int number_of_goal(int goal) {
    return (goal - FIRST_NUMBER) % SITE_NUMBERS;
}

typedef struct {
    double value;
    uint64_t offer; /* the number of the offer that set it, counted from 1; 0 if none has */

    /* The rest is for numbers only. */
    bool traced;        /* a call with a trace has given it a value */
    int ties;           /* random boards that came close: the sign that any board can reach it */
    double at_random;   /* the most that plain random boards have reached, or NO_VALUE */
    double user_limit;  /* of an array, a ring or a narrow type; or 0 */
    double tied_value;  /* what the record was when that count began */
    double least;       /* of the values that it has had */
    nearness to_limit;  /* of the record */
    double least_share; /* of the way to the limit, which the least value has done already */
} record;

/* Large: allocate it zeroed. */
typedef struct {
    uint64_t offers;
    int numbers; /* in use */
    record at[MOST_GOALS];
    shark_board boards[MOST_GOALS];
} records;

static inline int goal_count(const records *self) {
    return FIRST_NUMBER + self->numbers;
}

static inline bool has_record(const records *self, int goal) {
    return self->at[goal].offer != 0;
}

/* Whether it has a record that ordinary boards do not reach. */
bool has_rare_record(const records *self, int goal);

/* From 0 to 1: high if the number is near a limit of the user's, and random boards are far from
 * it. An array that any full board fills was sized by design, and gets 0. */
double worry_of(const record *best);

/* Of a goal before FIRST_NUMBER; 0 without a record. */
static inline int record_of_game(const records *self, int goal) {
    return (int)self->at[goal].value;
}

/* What a board with these measures scores on a goal before FIRST_NUMBER. */
int game_value(int goal, const shark_board *board, const int measures[MEASURE_COUNT]);

/* Of the call in which the sites were read. */
typedef struct {
    int meals;
    bool traced, at_random;
    bool is_plain; /* at random, and no maze: such a board as a user would test with */
} number_source;

/* Each of these returns whether the board set a record. */
bool records_offer_game(records *self, const shark_board *board, const int measures[MEASURE_COUNT]);
bool records_offer_numbers(records *self, const shark_board *board, const site_readings *readings,
                           number_source source);

/* records_offer_game, for a board that is not measured yet. */
bool records_offer_board(records *self, const shark_board *board);

#endif
