/* The rules misread, each in one way. A program that answers as one of these does has that
 * mistake. */
#ifndef SHARK_MISTAKES_H
#define SHARK_MISTAKES_H

#include "shark.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    NO_MISTAKE,
    TIE_LAST,
    TIE_FIRST_MET,
    TIE_COLUMN_FIRST,
    TIE_ROW_ONLY,
    TIE_SMALLEST_FISH,
    TIE_NEEDS_ROW_AND_COLUMN,
    LAYER_CUT_SHORT,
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
    int form;  /* which of its usual shapes, or its number: see player.c */
    int order; /* of the four directions, below DIRECTION_ORDERS */
} variant;

enum { DIRECTION_ORDERS = 24, LARGEST_INFINITY = 240, SIDE_INFINITIES = 6 };

typedef struct {
    const char *name;
    int first_form, last_form;
    bool order_matters;
    const char *what, *rule, *fix;
} mistake_info;

extern const mistake_info mistake_infos[MISTAKES];

/* Writes every variant, if `out` is not NULL. Returns how many there are. */
size_t list_variants(variant out[]);

/* What the variant's parameter is, as a sentence; or "". */
void describe_variant(variant wrong, char *out, size_t room);

enum { NEVER_ENDS = -1 };

/* The total as that variant plays, or NEVER_ENDS. `trace` may be NULL. */
int variant_solve(variant wrong, const shark_board *board, shark_trace *trace);

/* Direction `turn` of an order: 0 is up, 1 left, 2 right and 3 down. */
int direction_in_order(int order, int turn);

int time_limit_of(int form);

#endif
