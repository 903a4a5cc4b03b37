/* Did a change make the core faster? `bench` checks two cores, and times them side by side.
 *
 * Both are built as they would ship, and take turns on the same boards, so that a busy moment slows
 * both. Only ratios within one run are reported, each with its spread over the rounds. */
#ifndef SHARK_BENCH_H
#define SHARK_BENCH_H

#include "corpus/corpus.h"

exit_status bench_run(const run_plan *plan, core *old, GError **error);

/* ---- timing.c */

enum { NEW_CORE, OLD_CORE, CORES };

/* Cores are timed on these kinds of board, which are the same in every run. */
typedef struct {
    const char *name;
    board_maker *make;
    int side;
    int boards; /* One round has this many at most. */
} board_kind;

enum { BOARD_KINDS = 7 };
extern const board_kind board_kinds[BOARD_KINDS];

/* Each ratio is the new core's time over the old one's, so above 1 it is slower. */
typedef struct {
    double seconds[CORES], ratio; /* These are of the median round, and for one board. */
    double least, most;           /* They leave out the most extreme tenth at each end. */
    double worst_seconds[CORES];  /* These are of `worst_board`. */
    finding *found; /* It is the caller's, if the core `at_fault` failed while it was timed. */
    int at_fault;
    shark_board worst_board; /* The new core lost the most time on this one. */
} timing;

/* Returns false if a run did not pass. */
bool time_in_turn(subject *const probes[CORES], const board_kind *kind, uint64_t seed, timing *out,
                  GError **error);

#define time_lost(seconds) ((seconds)[NEW_CORE] - (seconds)[OLD_CORE])

#endif
