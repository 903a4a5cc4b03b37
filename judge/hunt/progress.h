/* The threads of a hunt share this header, which is private to their folder. */
#ifndef SHARK_HUNT_STATE_H
#define SHARK_HUNT_STATE_H

#include "hunt/hunt.h"

/* This board took the most of something. */
typedef struct {
    double amount;
    shark_board board;
} worst_case;

typedef struct {
    run_plan *plan;
    workspace *space; /* It is NULL until there is an --out folder. */
    program *solution;
    subject *judge; /* This is the main thread's. */
    GPtrArray *corpus;
    shared_records shared;
    atomic_bool is_instrumented; /* That build is ready. */
    atomic_bool closing;
    atomic_int working;
    atomic_uint seeds_taken; /* The instrumented build has taken this many from the corpus. */

    GMutex lock;     /* It guards all below, while workers run. */
    GArray *pending; /* These boards need a verdict, and the next one is last. */
    /* These failed in this round, and are kept in case the worst is a false alarm. */
    GArray *failed;
    double deadline;    /* It is for new boards, and is 0 until the corpus is done. */
    double first_limit; /* A run that passes, but takes longer, is looked into. */
    outcome worst;      /* It is PASSED until there is a failure. */
    shark_board worst_board;
    bool warm_misleads;         /* A fresh run failed where a warm one had passed. */
    double spent_after_failure; /* Runs have used these seconds to look for a worse one. */
    uint64_t tried, rounds;
    uint64_t being_tried; /* The workers have this many new boards now. */
    records *reached;
    worst_case slowest, largest;
    GArray *unusual; /* These boards set records, so the sanitizers get them. */

    GThread *sanitizing, *instrumenting;
} hunt;

/* results.c: these need the lock while workers run. */
void count_run(hunt *self, const shark_board *board, const outcome *result);
void record_result(hunt *self, const shark_board *board, const outcome *result);
bool has_failure(const hunt *self);

/* workers.c: runs the pending boards and then new ones, until the time is up or something fails. */
void run_workers(hunt *self);

/* sanitize.c: C and C++ get a sanitized build too, unasked. */
void start_sanitizing(hunt *self);

/* Returns what the sanitizers say of `found`, of the corpus or of unusual boards; or NULL. */
finding *finish_sanitizing(hunt *self, const finding *found);

/* verdict.c: takes `found`, which may be NULL, over. */
exit_status conclude(hunt *self, finding *found, GError **error);

#endif
