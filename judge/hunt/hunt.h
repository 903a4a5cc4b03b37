/* A hunt: looks for a small board on which someone's program fails.
 *
 * A thread for each job (workers.c) first gets a verdict on every corpus board, and then runs the
 * search. They pool what happens (results.c), and the worst failure goes to triage. Warm runs are
 * only a quick way to look: every verdict that counts is from a fresh process. */
#ifndef SHARK_HUNT_H
#define SHARK_HUNT_H

#include "os/console.h"
#include "programs/program.h"

typedef struct {
    program_choice program;
    double seconds; /* for new boards, after the corpus; or 0 if only `runs` ends it */
    uint64_t runs;  /* boards in all, though the corpus always runs whole; or 0 */
    int jobs;
    uint64_t seed;
    char **corpora;
    const char *out; /* or NULL */
    char **boards;   /* paths to run in place of a search; or NULL */
} hunt_plan;

exit_status hunt_run(hunt_plan *plan, GError **error);

#endif
