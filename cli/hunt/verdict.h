/* What a judge would say of one run. */
#ifndef SHARK_VERDICT_H
#define SHARK_VERDICT_H

#include "system/runner.h"

/* Where a program earns several, the later one is reported. */
typedef enum {
    PASSED,
    UNFINISHED, /* Ctrl-C */
    DEBUG_PRINTS,
    TOO_SLOW,
    OUT_OF_MEMORY,
    OUTPUT_FLOOD,
    NO_OUTPUT,
    UNREADABLE_OUTPUT,
    CRASH,
    WRONG_ANSWER
} verdict;

typedef struct {
    shark_board board;
    verdict said;
    char cause[64]; /* of a crash */
    char got[64];   /* the last line printed */
    int expected;
    run_result run;
} attempt;

/* Fills in the rest from `board` and `run`. */
void judge(attempt *result);

bool same_failure(const attempt *a, const attempt *b);

/* Failures that cost a whole limit to see. */
static inline bool is_runaway(verdict said) {
    return said == TOO_SLOW || said == OUT_OF_MEMORY || said == OUTPUT_FLOOD;
}

const char *verdict_name(verdict said);

#endif
