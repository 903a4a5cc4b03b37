/* Names a subject's mistake, or declines to. */
#ifndef SHARK_DIAGNOSE_H
#define SHARK_DIAGNOSE_H

#include "mistakes/mistakes.h"

enum {
    NO_TOTAL = -2, /* it crashed or printed no number, as no variant does */
    NO_REPLY = -3  /* there is no time left to ask */
};

/* A total, NEVER_ENDS if its time ran out, or NO_TOTAL. */
typedef struct {
    shark_board board;
    int total;
} testimony;

/* `may_hang` says that a short wait will do. */
typedef int witness(const shark_board *board, bool may_hang, void *context);

/* A variant that answers as the subject has on all of `known`, and as it does on some hundreds of
 * boards that tell mistakes apart; or NO_MISTAKE. known[0] is the failure to explain. Elsewhere in
 * `known`, time running out proves nothing, since the limit may have been short. */
variant diagnose(const testimony known[], size_t count, witness *ask, void *context);

/* Replaces a board on which the variant is wrong by the smallest such board that it can find. */
void shrink_for_variant(variant wrong, shark_board *board);

#endif
