/* What happened when a subject was given boards. Words for people are made from it last. */
#ifndef SHARK_OUTCOME_H
#define SHARK_OUTCOME_H

#include "compare.h"

/* Of two failures, the later kind makes the better report. */
typedef enum {
    UNFINISHED, /* Ctrl-C, or the caller's own deadline */
    UNRUNNABLE, /* through no fault of the subject's; `errors` says why */
    PASSED,
    STALE_ANSWER, /* the subject is right, and a stored answer is not */
    DEBUG_PRINTS,
    TOO_SLOW,
    OUT_OF_MEMORY,
    OUTPUT_FLOOD,
    NO_OUTPUT,
    UNREADABLE_OUTPUT,
    CRASH,
    WRONG_ANSWER,
    HARNESS_FAULT /* the fast player and the reference disagree */
} outcome_kind;

/* Tells one bug from another of its kind. It holds nothing that varies with the board. */
typedef struct {
    difference how;    /* of a core's wrong answer */
    char error[80];    /* of a crash: a sanitizer's name for it, an exception, or the exit status */
    char place[240];   /* of a crash: FILE:LINE of the top frame in the subject, if known */
    char callers[480]; /* and of the next two, since one helper may fail for many reasons */
} signature;

typedef struct {
    outcome_kind kind;
    signature signature;

    /* The evidence. */
    uint64_t boards;        /* how many were started; the last of them is the one that failed */
    uint64_t wrong_answers; /* that a core gave to them */
    int expected;
    int meals;           /* of the right game, on a program's board */
    int got;             /* the total that was given; for STALE_ANSWER, the stored one */
    bool compared;       /* a core returned, and `games` is set */
    comparison games;    /* its answer beside the right one */
    bool fresh;          /* it had a process of its own */
    bool full_time;      /* and not a shortened limit */
    bool stalled;        /* TOO_SLOW by sleeping or blocking, and not by working */
    double cpu_seconds;  /* that the run took */
    size_t memory_bytes; /* at its peak */
    uint32_t seed;       /* of the run's own randomness: see run_options */
    bool flooded_errors; /* OUTPUT_FLOOD on standard error, and not on standard output */
    char stuck_at[240];  /* FILE:LINE when its time ran out, if known */
    char printed[64];    /* a program's last line */
    char output[1024];   /* the end of its output, if there was more than that line */
    char errors[4096];   /* the part of its standard error that a reader needs */
} outcome;

static inline bool has_failed(const outcome *result) {
    return result->kind > PASSED;
}

/* A run that was stopped before its full time is only suspected of being too slow. */
static inline bool is_suspicion(const outcome *result) {
    return result->kind == TOO_SLOW && !result->full_time;
}

/* Failures that cost a whole limit to see. */
static inline bool is_runaway(const outcome *result) {
    return result->kind == TOO_SLOW || result->kind == OUT_OF_MEMORY ||
           result->kind == OUTPUT_FLOOD;
}

/* False for a core whose trace is wrong and whose total is right. */
bool shows_in_total(const outcome *result);

bool same_bug(const outcome *a, const outcome *b);

/* Sets the kind, the signature and the evidence from a core's answer. Unless `thorough`, an answer
 * that the fast player shares passes without the reference. */
void judge_answer(const shark_board *board, const answer *core, bool thorough, outcome *result);

#endif
