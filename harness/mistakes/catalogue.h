/* The rules misread, each in one way.
 *
 * This folder explains a wrong answer by playing the game wrongly too (player.h). A subject that
 * answers just as one variant of this catalogue does has that mistake (diagnose.h). One that
 * matches none may still break only one rule, which shows when that rule is left open
 * (broken_rule.h). */
#ifndef SHARK_CATALOGUE_H
#define SHARK_CATALOGUE_H

#include "shark.h"

#include <stdbool.h>
#include <stddef.h>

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

/* NULL for NO_RULE. */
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
    int form;  /* which of its usual shapes, or its number: see player.c */
    int order; /* of the four directions, below DIRECTION_ORDERS */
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

/* What the variant's parameter is, as a sentence; or "". */
void describe_variant(variant wrong, char *out, size_t room);

/* Direction `turn` of an order: 0 is up, 1 left, 2 right and 3 down. */
int direction_in_order(int order, int turn);

int time_limit_of(int form);

#endif
