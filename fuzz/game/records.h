/* The best board so far for each measure, and for the longest leg on each side. */
#ifndef SHARK_RECORDS_H
#define SHARK_RECORDS_H

#include "game/measures.h"

#include <stdbool.h>

enum { RECORD_COUNT = MEASURE_COUNT + SHARK_MAX_SIDE - SHARK_MIN_SIDE + 1 };

/* Starts zeroed. A slot's board is valid once its value is above 0. */
typedef struct {
    int values[RECORD_COUNT];
    shark_board boards[RECORD_COUNT];
} records;

/* A measure is its own slot; these come after them. */
static inline int leg_record_slot(int side) {
    return MEASURE_COUNT + side - SHARK_MIN_SIDE;
}

/* What a board with these measures scores in a slot. */
int record_value(int slot, const shark_board *board, const int measures[MEASURE_COUNT]);

/* Returns whether the board set a record. */
bool records_offer(records *best, const shark_board *board, const int measures[MEASURE_COUNT]);

/* The same, for a board that is not measured yet. */
bool records_try(records *best, const shark_board *board);

#endif
