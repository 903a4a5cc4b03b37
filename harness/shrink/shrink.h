/* This is the one shrinker, for boards and sequences, and for findings of campaigns and hunts
 * alike. */
#ifndef SHARK_SHRINK_H
#define SHARK_SHRINK_H

#include "search/search.h"
#include "store/store.h"

typedef enum { SHRINK_REJECT, SHRINK_ACCEPT, SHRINK_STOP } shrink_reply;

typedef struct {
    /* It accepts a candidate that fails in the same way, and may cut it short where it fails. */
    shrink_reply (*test)(sequence *candidate, void *context);
    void *context;
    /* To leave a local minimum, this many new boards of a smaller side are tried first. Some of
     * them are climbed on `lead`, unless that is MEASURE_COUNT. */
    int new_boards;
    measure lead;
} shrink_options;

/* Replaces `calls`, which owns its steps, with the simplest accepted sequence that it finds. Boards
 * are in the order of shark_board_compare. It is deterministic, and runs to a fixed point unless it
 * is told to stop. */
void shrink(sequence *calls, shrink_options how);
shark_board shrink_board(const shark_board *board, shrink_options how);

/* Stretches or squeezes a board to another side, and keeps its pattern. */
shark_board scale_board(const shark_board *board, int side);

/* ---- The rest is for the passes, which shrink.c lists. */

enum { REJECTED_SLOTS = 1 << 13 };

typedef struct {
    sequence *best;
    shrink_options how;
    bool stopped, improved;
    size_t current;    /* A pass works on the step with this index, */
    shark_board board; /* and this is its board. */
    rng random;
    uint64_t rejected[REJECTED_SLOTS]; /* These are digests, and a clash only repeats a test. */
} shrinker;

/* candidates.c: each returns whether the candidate has become the best. */
bool try_sequence(shrinker *self, sequence candidate);
bool try_replacing(shrinker *self, size_t first, size_t count, const step *with_or_null);
bool try_board(shrinker *self, const shark_board *candidate);
step step_number(const shrinker *self, size_t index);

/* board_passes.c and new_boards.c */
typedef void shrink_pass(shrinker *self);
shrink_pass lower_species, pack_fish, drop_rows_and_columns, lower_fish, move_fish, shuffle_fish,
    try_new_boards;

#endif
