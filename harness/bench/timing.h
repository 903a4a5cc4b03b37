/* Timing two cores in turn on the same boards. */
#ifndef SHARK_TIMING_H
#define SHARK_TIMING_H

#include "bench/workloads.h"
#include "cores/core_subject.h"
#include "triage/finding.h"

enum { TESTED, AGAINST, CONTENDERS };

/* Each ratio is the tested core's time over the other's, so above 1 it is slower. */
typedef struct {
    double seconds[CONTENDERS]; /* for a board, at the median */
    double ratio;               /* of the median round */
    double least, most;         /* of the rounds, without the most extreme tenth at each end */
    shark_board worst_board;    /* on which the tested core lost the most time */
    double worst_seconds[CONTENDERS];
    finding *found; /* the caller's, if the core `at_fault` failed while it was timed */
    int at_fault;
} timing;

/* Both are probes. Returns false if a run did not pass. */
bool time_in_turn(subject *const probes[CONTENDERS], const board_kind *kind, uint64_t seed,
                  timing *out, GError **error);

#endif
