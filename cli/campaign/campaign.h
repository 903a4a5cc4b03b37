/* A campaign: replay, fuzz, examine what the engines left, and report. */
#ifndef SHARK_CAMPAIGN_H
#define SHARK_CAMPAIGN_H

#include "campaign/engine.h"
#include "trial.h"

enum { MOST_JOBS = 256 };

typedef struct {
    bool engines[ENGINE_KINDS];
    int jobs;
    double seconds;
    uint64_t seed;
    const char *sanitizer;
    const char *corpus;
    const char *out;
} campaign_plan;

typedef struct {
    campaign_plan plan;
    text targets[ENGINE_KINDS], afl_mutator;
    text working_corpus, state, logs; /* folders under plan.out */
    core_probe probe;
    engine_job jobs[MOST_JOBS];
    int job_count;
    size_t replayed;
    size_t corpus_size;
    records best;
    finding_list findings;
    text error; /* why an engine's silence proves nothing; or empty */
} campaign;

/* campaign.c: the whole run. Returns the exit status. */
int campaign_run(const campaign_plan *plan);

/* Adds a board to the working corpus, unless it is there. */
void campaign_keep(campaign *self, const shark_board *board);

/* supervise.c: starts the engines, and watches them until the time is up, one of them has
 * something to show, or Ctrl-C. Returns with all of them ended. */
void campaign_supervise(campaign *self);

uint64_t campaign_executions(const campaign *self, engine_kind kind);

/* triage.c: from a failing board to a finding. */

/* Replays the starting corpus, the working corpus and earlier findings. */
void campaign_replay(campaign *self, board_list *seeds);

/* Takes in all that the engines left, in this run or in a killed one, and clears their state. */
void campaign_collect(campaign *self);

#endif
