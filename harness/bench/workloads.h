/* The kinds of board on which cores are timed. They are the same in every run. */
#ifndef SHARK_WORKLOADS_H
#define SHARK_WORKLOADS_H

#include "search/moves.h"
#include "store/sequence.h"

typedef struct {
    const char *name;
    board_maker *make;
    int side;
    size_t boards; /* in one round */
} board_kind;

enum { BOARD_KINDS = 7 };
extern const board_kind board_kinds[BOARD_KINDS];

/* Appends that many new boards to a sequence that owns its steps. */
void add_boards_of_kind(sequence *boards, const board_kind *kind, size_t count, rng *random);

#endif
