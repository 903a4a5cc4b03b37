/* A job is one engine on one processor. This is its memory, which a campaign shares: from it the
 * campaign learns what really ran, with no engine's log or exit status to trust. It outlives the
 * engine's process, so the search goes on across a restart. A bare target makes one of its own. */
#ifndef SHARK_JOB_H
#define SHARK_JOB_H

#include "call_core.h"
#include "game/features.h"
#include "search/search.h"

#include <sys/types.h>

/* Holds the memory's file descriptor, a colon, and the job's number counted from 0. */
#define JOB_VARIABLE "SHARKFUZZ_JOB"

/* The target holds four builds of the core. The fast player is checked like one of them. */
typedef enum {
    SANITIZED_CORE,
    GCC_CORE,
    CLANG_CORE,
    CORE_WITH_SITES,
    FAST_PLAYER,
    SOLVERS
} solver_id;

/* More boards than a 16-bit stamp has values. */
enum { HISTORY_STEPS = 70000 };

/* What one build has been given in this process. Each has its own globals, and so its own past. */
typedef struct {
    long memory_kb;
    volatile uint64_t steps;
    step history[HISTORY_STEPS]; /* a ring, with step number n at n % HISTORY_STEPS */
} solver_log;

/* The values that the games of sanitized calls have had. A leg enters no cell twice. */
typedef struct {
    bool meals[SHARK_MAX_CELLS], legs[SHARK_MAX_CELLS], longest_legs[SHARK_MAX_CELLS];
    bool totals[SHARK_MAX_CELLS * SHARK_MAX_CELLS];
} sanitized_values;

/* Estimates, since a clock would make each run different. */
typedef struct {
    double all, reference, engine;  /* the last is for inputs that the search did not propose */
    double comparisons, game_units; /* of the core in full checks, and the size of those games */
} job_seconds;

typedef struct {
    /* Of the process that runs the target now. */
    bool in_campaign;
    call_status status;
    volatile pid_t pid;
    volatile solver_id solver; /* of the last call */
    answer wrong;              /* to that call, after FAILED_MISMATCH */
    volatile bool died;        /* and AFL++ has started another */
    volatile bool mutating;    /* the engine is past its seeds, and has called the mutator */
    volatile bool at_limit;    /* it has stopped for `input_limit` */

    volatile uint64_t input_limit; /* or 0 for none */
    volatile uint64_t inputs, reference_inputs, sanitized_inputs;
    volatile uint64_t mutated_inputs;      /* of this engine, after the opening */
    volatile uint64_t inputs_for[SOLVERS]; /* by the build of their first call */
    job_seconds seconds;
    sanitized_values sanitized;

    bool has_proposal;
    proposal proposal;
    search_memory search;
    site_readings readings;
    solver_log logs[SOLVERS];
} job_memory;

typedef struct {
    atomic_bool features[FEATURE_COUNT];
    _Atomic uint64_t new_features; /* inputs, seeds apart, that added to those */
    shared_records records;
    job_memory jobs[];
} campaign_memory;

static inline size_t campaign_memory_size(size_t jobs) {
    return sizeof(campaign_memory) + jobs * sizeof(job_memory);
}

/* This process's part of the memory, which it finds on first use. */
typedef struct {
    int file;
    campaign_memory *campaign;
    job_memory *job;
    search search;
} job_view;

const job_view *own_job(void);

/* Whether its engine is past the seeds and the search's opening. No limit stops it before that. */
static inline bool job_is_under_way(const job_memory *job) {
    return job->mutated_inputs > 0;
}

/* Counts an input, unless the job has reached its limit. Returns whether it did. */
bool job_begin_input(void);

/* Tells the campaign that the job is done, and waits to be ended. */
_Noreturn void job_stop_at_limit(void);

#endif
