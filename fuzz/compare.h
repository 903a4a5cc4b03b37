#ifndef SHARK_COMPARE_H
#define SHARK_COMPARE_H

#include "shark_board.h"

#include <stdio.h>

/* ---- compare.c is the differential check: it holds what the core said against the oracle. */

typedef struct {
    int total;
    int total_without_trace; /* It is from a call with trace == NULL. */
    bool changed_board;
    bool lacks_trace; /* That was the only call, and `total` is its total too. */
    shark_trace trace;
} answer;

/* This says where an answer first goes wrong. The classes are coarse, so that one bug keeps to
 * one. */
typedef enum {
    AGREE,
    TIE_DIFFERS,         /* It eats another fish, at the right distance. */
    ROUTE_DIFFERS,       /* It has another distance, or ends the game at another meal. */
    TOTAL_DIFFERS,       /* Every meal is right, and the total is not. */
    UNTRACED_DIFFERS,    /* It is wrong only when trace is NULL. */
    BOARD_CHANGED,       /* The core wrote to its input. */
    FAST_SOLVER_DIFFERS, /* It differs from both others, so this says nothing of the core. */
    REFERENCE_DIFFERS    /* It differs from the core and the fast solver, which agree. */
} difference;

typedef struct {
    difference result;
    answer expected; /* It is the reference's. */
    answer got;      /* It is the core's, unless the reference and the fast solver disagree. */
    int wrong_meal;  /* This is the index of the first meal that differs, or -1. */
} comparison;

/* Sets `result` and `wrong_meal` from the two answers, and returns the result. */
difference compare_games(comparison *games);

/* Returns whether `got` has the total and the trace of `expected`, both ways, and left its board
 * alone. */
bool answers_agree(const answer *expected, const answer *got);

/* Runs the reference and the fast solver on `board`, and fills `out`. Returns out->result. */
difference compare_answer(const shark_board *board, const answer *core, comparison *out);

/* This is hundreds of times quicker, where only boards that fail matter. */
difference compare_with_fast_solver(const shark_board *board, const answer *core);

/* Returns the meal at `index`, or NULL if the trace, which may be corrupt, has none there. */
const shark_meal *trace_meal(const shark_trace *trace, int index);

/* A shark that has left the board by the top or the left is in row or column 0. */
static inline int counted_from_1(uint8_t line) {
    return (uint8_t)(line + 1);
}

/* Writes both totals, and the first meal where the solvers part. */
void comparison_print(FILE *out, const comparison *games, const char *subject);

/* ---- decode.c turns bytes into a board. Stored artifacts depend on this mapping, so it never
 * changes: docs/corpus.md specifies it, and golden vectors pin it. */

/* Any bytes, or none, give a valid board. Board text gives the board that it spells. */
shark_board decode_board(const uint8_t *data, size_t size);

/* Returns a 64-bit digest of a board, for file names and for telling boards apart. */
uint64_t board_digest(const shark_board *board);

#endif
