/* The memory that a campaign shares with all its processes. From it the campaign learns what really
 * ran, with no engine's log or exit status to trust. A bare target makes one of its own. */
#ifndef SHARK_SHARED_H
#define SHARK_SHARED_H

#include "driver/call_core.h"
#include "game/features.h"
#include "search/searcher.h"
#include "sequence.h"

#include <limits.h>
#include <sys/types.h>

/* In a campaign, this holds the job's number, counted from 0. */
#define JOB_VARIABLE "SHARKFUZZ_JOB"

/* The processes of a job, each with one build of the core. They take turns. */
typedef enum {
    ENGINE_PROCESS,
    SANITIZED_SEARCHER,
    INSTRUMENTED_SEARCHER,
    GCC_SEARCHER,
    CLANG_SEARCHER,
    JOB_PROCESSES
} process_role;

/* More boards than a 16-bit stamp has values. */
enum { HISTORY_STEPS = 70000 };

/* What a fuzzing process holds beside the core: an engine, the history and the search. */
enum { FUZZER_MEMORY_MB = 128 };

typedef struct {
    char program[PATH_MAX]; /* of a searcher, or "" if the job has none in this role */
    searcher search;
    double due; /* its seconds over its share; the least goes next */

    /* Of the process that has this role now. */
    call_status status;
    volatile pid_t pid;
    volatile bool died;
    volatile int wait_status; /* of a searcher that died */
    uint64_t earlier_boards;  /* those of the processes before it */
    answer wrong;             /* to the last board, after FAILED_MISMATCH */

    volatile uint64_t boards;
    step history[HISTORY_STEPS]; /* a ring, with board number n at n % HISTORY_STEPS */
} process_log;

typedef struct {
    volatile bool mutating;    /* the engine is past its seeds, and has called the mutator */
    volatile uint64_t mutated; /* inputs that it has run since */
    uint64_t finds_position;   /* the engine's */
    search_state search;
    site_readings readings;
    process_log processes[JOB_PROCESSES];
} job_memory;

typedef struct {
    volatile bool stopping;              /* no process may start another call */
    volatile unsigned known_differences; /* a bit for each that is reported already */
    atomic_bool features[FEATURE_COUNT];
    _Atomic uint64_t new_features; /* inputs, seeds apart, that added to those */
    find_queue finds;
    job_memory jobs[];
} campaign_memory;

static inline size_t campaign_memory_size(size_t jobs) {
    return sizeof(campaign_memory) + jobs * sizeof(job_memory);
}

#endif
