/* The probe reads steps from standard input, as they lie in memory, and shares this block with the
 * harness. So whatever the core prints, and however it ends, the reply is whole. */
#ifndef SHARK_PROBE_H
#define SHARK_PROBE_H

#include "compare.h"
#include "cover.h"
#include "search/numbers.h"

typedef struct {
    bool zero_unused; /* asks for 0 in place of leftovers */
    bool tolerant;    /* asks to go on past wrong answers, and count them */

    volatile uint64_t boards; /* started */
    volatile bool checking_leaks;
    bool finished;              /* at the last board, or at the first with a doubtful answer */
    uint64_t doubts;            /* such answers */
    answer core;                /* the last of them, or else that to the last board */
    uint8_t edges[COVER_EDGES]; /* 1 for each edge of the core that ran */
    site_list numbers;
} probe_block;

#endif
