/* What the threads of a hunt share. Private to this folder. */
#ifndef SHARK_HUNT_STATE_H
#define SHARK_HUNT_STATE_H

#include "hunt/hunt.h"
#include "report/workspace.h"
#include "search/search.h"

#include <stdatomic.h>

/* The board that took the most of something. */
typedef struct {
    double amount;
    shark_board board;
} worst_case;

typedef struct {
    hunt_plan *plan;
    program *solution;
    subject *judge; /* the main thread's */
    GPtrArray *corpus;
    shared_records shared;
    atomic_bool is_instrumented; /* that build is ready */
    atomic_bool closing;
    atomic_int working;
    atomic_uint seeds_taken; /* by the instrumented build, from the corpus */

    GMutex lock;        /* for all below, while workers run */
    GArray *pending;    /* boards that need a verdict, the next one last */
    GArray *failed;     /* all that failed in this round, in case the worst is a false alarm */
    double deadline;    /* for new boards; 0 until the corpus is done */
    double first_limit; /* a run that passes, but takes longer, is looked into */
    outcome worst;      /* PASSED until there is a failure */
    shark_board worst_board;
    bool warm_misleads; /* a fresh run failed where a warm one had passed */
    double look_until;  /* for a worse failure than the first */
    uint64_t tried, rounds;
    uint64_t being_tried; /* new boards that workers have now */
    records *reached;
    worst_case slowest, largest;
    GArray *unusual; /* boards that set records, for the sanitizers */

    GThread *sanitizing, *instrumenting;
} hunt;

/* results.c: these need the lock while workers run. */
void count_run(hunt *self, const shark_board *board, const outcome *result);
void take_result(hunt *self, const shark_board *board, const outcome *result);
bool has_failure(const hunt *self);

/* workers.c: runs the pending boards and then new ones, until the time is up or something fails. */
void run_workers(hunt *self);

/* sanitize.c: for C and C++, unasked. */
void start_sanitizing(hunt *self);

/* Returns what the sanitizers say of `found`, of the corpus or of unusual boards; or NULL. */
finding *finish_sanitizing(hunt *self, const finding *found);

/* verdict.c: takes `found`, which may be NULL, over. `space` is opened if there is need. */
exit_status conclude(hunt *self, workspace **space, finding *found, GError **error);

#endif
