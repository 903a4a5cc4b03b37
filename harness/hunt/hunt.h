/* A hunt: looks for a small board on which someone's program fails. */
#ifndef SHARK_HUNT_H
#define SHARK_HUNT_H

#include "os/console.h"
#include "subject/program.h"

typedef struct {
    program_choice program;
    double seconds; /* for new boards, after the corpus */
    int jobs;
    uint64_t seed;
    const char *corpus;
    const char *out; /* or NULL */
    char **boards;   /* paths to run in place of a search; or NULL */
} hunt_plan;

exit_status hunt_run(hunt_plan *plan, GError **error);

#endif
