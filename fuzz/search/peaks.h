/* The highest value so far of each goal, with its board. A goal is a slot of the game's records,
 * or after those a number inside the code under test. */
#ifndef SHARK_PEAKS_H
#define SHARK_PEAKS_H

#include "game/records.h"
#include "random.h"
#include "search/forecast.h"
#include "search/numbers.h"

enum { FIRST_NUMBER = RECORD_COUNT, MOST_GOALS = FIRST_NUMBER + MOST_NUMBERS };

typedef struct {
    shark_board board;
    uint64_t serial; /* the same for peaks that one board set */
    double climbed;  /* seconds spent on this goal */
    double stalled;  /* those of them since it last rose */
    int ties;        /* unrelated boards that have matched it: the sign of a ceiling */
    bool unsent;     /* the other searches have not heard of it */
    forecast edits;
} peak;

typedef struct {
    int count;
    uint64_t serial;
    long long heights[MOST_GOALS]; /* UNSEEN, or else the peak is valid */
    peak at[MOST_GOALS];
} peaks;

void peaks_start(peaks *self);

typedef enum {
    UNRELATED, /* to every peak's board, so that a tie means something */
    DERIVED,
    HEARD_OF /* the other searches have it */
} origin;

void peaks_offer_measures(peaks *self, const shark_board *board, const int measures[], origin from);
void peaks_offer_numbers(peaks *self, const shark_board *board, const site sites[], size_t count,
                         int meals, origin from);

/* Counts a climb against a goal, and against those that look like the same number. */
void peaks_charge(peaks *self, int goal, double seconds);

/* Whether ordinary boards reach it too, so that its board is nothing special. */
bool peak_is_ceiling(const peaks *self, int goal);

/* The measure, or the number, that most deserves a climb, by chance and weight; or -1. */
int peaks_choose_measure(const peaks *self, rng *random);
int peaks_choose_number(const peaks *self, const site sites[], rng *random);

#endif
