/* Names a subject's mistake, or declines to. */
#ifndef SHARK_DIAGNOSE_H
#define SHARK_DIAGNOSE_H

#include "mistakes/questions.h"

typedef struct {
    shark_board board;
    int total; /* as in a reply */
} known_answer;

/* A variant that answers as the subject has on all of `known`, and as it does on some hundreds of
 * boards that tell mistakes apart; or NO_MISTAKE. known[0] is the failure to explain. Elsewhere in
 * `known`, time running out proves nothing, since the limit may have been short. */
variant diagnose(const known_answer known[], size_t count, respondent subject);

/* Replaces a board on which the variant is wrong by the smallest such board that it can find. */
void shrink_for_variant(variant wrong, shark_board *board);

#endif
