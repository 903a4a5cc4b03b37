/* A record is the highest value so far of a goal, with the board that reached it. The search climbs
 * from these boards, the corpus keeps them, and summaries show their values. */
#ifndef SHARK_RECORDS_H
#define SHARK_RECORDS_H

#include "game/game.h"
#include "sites/site.h"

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
    uint64_t offer; /* This offer set it. They count from 1, and 0 means no record. */

    /* The rest is for numbers only. */
    bool traced;        /* A call with a trace has given it a value. */
    int ties;           /* This many random boards came close, so any board may reach it. */
    double at_random;   /* Plain random boards have reached this much, or NO_VALUE. */
    double user_limit;  /* This is the limit of an array, a ring or a narrow type; or 0. */
    double tied_value;  /* This was the record when the count of ties began. */
    double least;       /* This is the least value that it has had. */
    nearness to_limit;  /* This is how near the record is. */
    double least_share; /* The least value is this part of the way to the limit already. */
} record;

/* It is large: allocate it zeroed. */
typedef struct {
    uint64_t offers;
    int numbers; /* This many of the code's numbers are in use. */
    record at[MOST_GOALS];
    shark_board boards[MOST_GOALS];
} records;

static inline int goal_count(const records *self) {
    return FIRST_NUMBER + self->numbers;
}

static inline bool has_record(const records *self, int goal) {
    return self->at[goal].offer != 0;
}

/* Returns whether it has a record that ordinary boards do not reach. */
bool has_rare_record(const records *self, int goal);

/* Returns the part of a user's limit that random boards leave unused, or 1 if there is no such
 * limit. An array that any full board fills was sized by design, and gets 0. */
double headroom_of(const record *best);

/* Returns 0 to 1. It is high if the number is near a limit of the user's that has much headroom. */
double overflow_risk(const record *best);

/* Returns the record of a goal before FIRST_NUMBER, or 0 if there is none. */
static inline int record_of_game(const records *self, int goal) {
    return (int)self->at[goal].value;
}

/* This describes the call in which the sites were read. */
typedef struct {
    int meals;
    bool traced, at_random;
    bool is_plain; /* It is at random and no maze, as a user's own test would be. */
} number_source;

/* Each of these returns whether the board set a record. */
bool records_offer_board(records *self, const shark_board *board);
bool records_offer_numbers(records *self, const shark_board *board, const site_readings *readings,
                           number_source source);

#endif
