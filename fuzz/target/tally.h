/* A file that a campaign and all its targets map. From it the campaign learns what really ran,
 * with no engine's log or exit status to trust. */
#ifndef SHARK_TALLY_H
#define SHARK_TALLY_H

#include "compare.h"
#include "search/search.h"
#include "sequence.h"

/* Holds the job's number, counted from 0. */
#define JOB_VARIABLE "SHARKFUZZ_JOB"

/* More boards than a 16-bit stamp has values. */
enum { HISTORY_STEPS = 70000 };

typedef struct {
    volatile uint64_t executions; /* of the entry point */
    volatile uint64_t mutated;    /* those of them since the engine finished its seeds */
    volatile uint64_t boards;     /* given to the core, screened ones included */
    volatile uint64_t repeats;    /* those of them that were inputs again, to read the sites */
    volatile bool mutating;       /* the engine has called the mutator */
    volatile bool relaying;       /* its input is a board of the news */
    volatile bool in_call;        /* still set if the process died in the core */
    volatile bool died;           /* a process that came after it found `in_call` set */
    volatile bool disagreed;      /* `wrong` is the core's answer to the last board */
    volatile bool checking_leaks;
    answer wrong;
    uint64_t news_read;
    search explorer;
    step history[HISTORY_STEPS]; /* a ring, with board number n at n % HISTORY_STEPS */
    bool watched[HISTORY_STEPS]; /* which copy of the core had it */
} job_tally;

typedef struct {
    volatile unsigned known_differences; /* a bit for each that is reported already */
    news finds;
    job_tally jobs[];
} tally;

/* This process's part of the campaign's tally, or of a private one outside a campaign. */
job_tally *tally_of_job(void);
tally *tally_of_campaign(void);
bool is_in_campaign(void);

#endif
