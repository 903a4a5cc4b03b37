/* The boards of a hunt, in the order to try them: the corpus, and then new ones without end. */
#ifndef SHARK_SUPPLY_H
#define SHARK_SUPPLY_H

#include "boards.h"
#include "game/features.h"
#include "search/mutator.h"

enum { SUPPLY_MEMORY = 1 << 16 };

typedef struct {
    board_list pool; /* the corpus in order, then new boards that showed a new feature */
    size_t corpus_size, next;
    mutator mutator;
    features seen;
    uint64_t given[SUPPLY_MEMORY]; /* digests, so that few boards are tried twice */
} supply;

/* `self` starts zeroed. */
void supply_open(supply *self, const char *corpus, uint64_t seed);

/* Returns false once the corpus is used up. */
bool supply_from_corpus(supply *self, shark_board *board);

shark_board supply_new(supply *self);

#endif
