/* A job is one engine on one processor. This is its memory, which a campaign shares: from it the
 * campaign learns what really ran, with no engine's log or exit status to trust. It outlives the
 * engine's process, so the search goes on across a restart. A bare target makes one of its own. */
#ifndef SHARK_JOB_H
#define SHARK_JOB_H

#include "call_core.h"
#include "search/search.h"

#include <sys/types.h>

/* This variable holds the memory's file descriptor, a colon, and the job's number counted from
 * 0. */
#define JOB_VARIABLE "SHARKFUZZ_JOB"

/* The target holds four builds of the core. The fast solver is checked like one of them. */
typedef enum {
    SANITIZED_CORE,
    GCC_CORE,
    CLANG_CORE,
    CORE_WITH_SITES,
    FAST_SOLVER,
    SOLVERS
} solver_id;

/* That is more boards than a 16-bit visit stamp has values. */
enum { HISTORY_STEPS = 70000 };

/* This is what one build has been given in this process. Each has its own globals, and so its own
 * past. */
typedef struct {
    long memory_kb;
    volatile uint64_t steps;
    step history[HISTORY_STEPS]; /* Step n is at n % HISTORY_STEPS. */
} solver_log;

/* These count how often each value has come up. Its first game runs on the sanitized build. A leg
 * enters no cell twice. */
typedef struct {
    uint64_t meals[SHARK_MAX_CELLS], legs[SHARK_MAX_CELLS], longest_legs[SHARK_MAX_CELLS];
    uint64_t totals[SHARK_MAX_CELLS * SHARK_MAX_CELLS];
} seen_values;

/* These are estimates, since a clock would make each run different. */
typedef struct {
    double all, reference;
    /* These sum the core's work and the games' size in full checks. */
    double comparisons, game_units;
} job_seconds;

typedef struct {
    /* These describe the process that runs the target now. */
    bool in_campaign;
    call_status status;
    volatile pid_t pid;
    volatile solver_id solver; /* It had the last call. */
    volatile bool died;        /* It died, and AFL++ has started another. */
    volatile bool past_seeds;  /* The engine is past its seeds, and has called the mutator. */
    volatile bool at_limit;    /* It has stopped for `input_limit`. */

    volatile uint64_t input_limit; /* 0 is no limit. */
    volatile uint64_t inputs, reference_inputs, sanitized_inputs, full_checks;
    volatile uint64_t mutated_inputs; /* This engine ran these after the deterministic stage. */
    volatile uint64_t inputs_for[SOLVERS]; /* An input counts for its first call's build. */
    job_seconds seconds;
    seen_values seen;

    bool has_proposal;
    proposal proposal;
    search_memory search;
    site_readings readings;
    solver_log logs[SOLVERS];
} job_memory;

typedef struct {
    atomic_bool features[FEATURE_COUNT];
    _Atomic uint64_t new_features; /* This many inputs other than seeds added to those. */
    shared_records records;
    job_memory jobs[];
} campaign_memory;

static inline size_t campaign_memory_size(size_t jobs) {
    return sizeof(campaign_memory) + jobs * sizeof(job_memory);
}

/* This is this process's part of the memory, which it finds on first use. */
typedef struct {
    int file;
    campaign_memory *campaign;
    job_memory *job;
    search search;
} job_view;

const job_view *own_job(void);

/* Returns whether its engine is past the seeds and the deterministic stage. No limit stops it
 * before that. */
static inline bool job_is_fuzzing(const job_memory *job) {
    return job->mutated_inputs > 0;
}

/* Counts an input, unless the job has reached its limit. Returns whether it did. */
bool job_begin_input(void);

/* Sets that flag for the campaign to see, and waits to be ended. */
_Noreturn void job_await_end(volatile bool *reason);

#endif
