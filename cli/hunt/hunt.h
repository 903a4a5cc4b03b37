/* A hunt: search, confirm, shrink, and report. */
#ifndef SHARK_HUNT_H
#define SHARK_HUNT_H

#include "hunt/subject.h"
#include "hunt/supply.h"
#include "hunt/verdict.h"

typedef struct {
    double seconds;
    int jobs;
    uint64_t seed;
    bool cold;
    const char *corpus;
    const char *board;    /* a file to try alone, or NULL */
    shark_board only;     /* what it holds */
    const char *out;      /* or NULL for a temporary folder, made only if there is a finding */
    text options, target; /* as shell words, for the command that reruns a board */
} hunt_plan;

typedef struct {
    runner runner;
    shark_board board;
    bool from_corpus;
} worker;

typedef struct {
    hunt_plan plan;
    subject subject;
    supply boards;
    worker *workers;
    runner **runners; /* the workers' own */
    size_t worker_count;
    bool warm;

    double deadline;
    double search_seconds;
    uint64_t tried, tried_from_corpus;
    records reached;
    double slowest_pass[SHARK_MAX_SIDE + 1];
    board_list postponed[2]; /* over the short limit; [1] is those of the corpus */

    attempt failure; /* the one to report, unless it is PASSED */
    shark_board original;
    text caveat; /* whole lines to add to the report */
    bool steady; /* it failed in the same way every time */
} hunt;

/* hunt.c. Returns the exit status. */
int hunt_run(const hunt_plan *plan, const subject *program);

/* workers.c */
void hunt_set_warm(hunt *self, bool warm);
void hunt_stop_workers(hunt *self);
void hunt_try(hunt *self, const shark_board *board, double seconds, attempt *result);
void hunt_try_fresh(hunt *self, const shark_board *board, double seconds, attempt *result);
/* Fresh processes at the full limit, side by side. */
void hunt_try_fresh_together(hunt *self, attempt results[], size_t count);
/* A few times what boards up to this side have needed: enough to tell a likely hang. */
double hunt_short_limit(const hunt *self, int side);

/* search.c: tries boards until the time is up or `failure` is worth reporting. */
void hunt_search(hunt *self);

/* settle.c: confirms `failure` in fresh processes, and shrinks it. Returns false if it was the
 * warm runner's doing. */
bool hunt_settle(hunt *self);

/* report.c: prints and saves the outcome. Returns the exit status. */
int hunt_report(const hunt *self);

#endif
