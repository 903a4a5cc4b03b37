/* The kinds of board on which cores are timed. They are the same in every run. */
#ifndef SHARK_BENCH_BOARDS_H
#define SHARK_BENCH_BOARDS_H

#include "search/moves.h"
#include "sequence.h"

typedef struct {
    const char *name;
    board_maker *make;
    int side;
} board_kind;

enum { BOARD_KINDS = 7 };
extern const board_kind board_kinds[BOARD_KINDS];

/* A sequence that owns its steps. */
sequence boards_of_kind(const board_kind *kind);

#endif
