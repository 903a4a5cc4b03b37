/* The differential check: what the core said, against the reference.
 *
 * This folder holds what is linked into the fuzz target, and nothing else. It starts no process and
 * needs libc alone. Start at entry.c. */
#ifndef SHARK_COMPARE_H
#define SHARK_COMPARE_H

#include "shark.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    int total;
    int total_without_trace; /* from a second call, with trace == NULL */
    bool changed_board;
    bool lacks_trace; /* that was the only call, and `total` is its total too */
    shark_trace trace;
} answer;

/* Where an answer first goes wrong. The classes are coarse, so that one bug keeps to one. */
typedef enum {
    AGREE,
    TIE_DIFFERS,      /* it eats another fish, at the right distance */
    ROUTE_DIFFERS,    /* it has another distance, or ends the game at another meal */
    TOTAL_DIFFERS,    /* though every meal is right */
    UNTRACED_DIFFERS, /* only when trace is NULL */
    BOARD_CHANGED,    /* the core wrote to its input */
    PLAYER_DIFFERS,   /* from the reference, and from the core; so this says nothing of the core */
    REFERENCE_DIFFERS /* from the core and the fast player, which agree */
} difference;

typedef struct {
    difference result;
    answer expected; /* from the reference */
    answer got;      /* from the core, or from the player if PLAYER_DIFFERS */
    int parting;     /* the index of the first meal that differs, or -1 */
} comparison;

/* Sets `result` and `parting` from the two answers, and returns the result. */
difference compare_games(comparison *games);

/* Whether `got` has the total and the trace of `expected`, both ways, and left its board alone. */
bool answers_agree(const answer *expected, const answer *got);

/* Runs the reference and the fast player on `board`, and fills `out`. Returns out->result. */
difference compare_answer(const shark_board *board, const answer *core, comparison *out);

/* Hundreds of times quicker, where only boards that fail matter. */
difference compare_with_player(const shark_board *board, const answer *core);

/* The meal at `index`, or NULL if the trace, which may be corrupt, has none there. */
const shark_meal *trace_meal(const shark_trace *trace, int index);

/* A shark that has left the board by the top or the left is in row or column 0. */
static inline int counted_from_1(uint8_t line) {
    return (uint8_t)(line + 1);
}

/* Writes both totals, and the first meal where the solvers part. */
void comparison_print(FILE *out, const comparison *games, const char *subject);

#endif
