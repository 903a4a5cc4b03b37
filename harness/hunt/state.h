/* What the threads of a hunt share. Private to this folder. */
#ifndef SHARK_HUNT_STATE_H
#define SHARK_HUNT_STATE_H

#include "hunt/hunt.h"
#include "report/workspace.h"
#include "search/news.h"

#include <stdatomic.h>

typedef struct {
    double amount;
    shark_board board;
} dearest;

typedef struct {
    hunt_plan *plan;
    program *solution;
    subject *judge; /* the main thread's */
    GPtrArray *corpus;
    news finds;
    atomic_bool watchable; /* the watched build is ready */
    atomic_bool closing, warm_misleads;
    atomic_int working;
    atomic_uint watched_boards; /* of the corpus */

    GMutex lock;        /* for all below, while workers run */
    GArray *owed;       /* boards that need a verdict, the next one last */
    double deadline;    /* for new boards; 0 until the corpus is done */
    double first_limit; /* a run that is longer stops the search, to be looked into */
    outcome worst;      /* PASSED until there is a failure */
    shark_board worst_board;
    double afterthought; /* until when to look for a worse failure */
    uint64_t tried, rounds;
    records reached;
    dearest slowest, largest;
    GArray *unusual; /* boards that set records, for the sanitizers */

    GThread *sanitizing, *watching;
} hunt;

/* workers.c: runs the owed boards and then new ones, until the time is up or something fails. */
void hunt_search(hunt *self);

/* Counts a verdict on one board. */
void hunt_count(hunt *self, const shark_board *board, const outcome *result);

/* sanitize.c: for C and C++, unasked. */
void hunt_start_sanitizing(hunt *self);

/* Returns what the sanitizers say of `found`, of the corpus or of unusual boards; or NULL. */
finding *hunt_finish_sanitizing(hunt *self, const finding *found);

/* verdict.c: takes `found`, which may be NULL, over. `space` is opened if there is need. */
exit_status hunt_conclude(hunt *self, workspace **space, finding *found, GError **error);

#endif
