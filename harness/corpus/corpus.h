/* The actions of `sharkfuzz corpus`.
 *
 * This folder runs stored boards on a core (replay.h), for `repro`, `shrink` and campaigns, and
 * decides which of them are worth keeping (selection.h). A board is never dropped for lack of
 * evidence, nor in silence if the core fails on it. */
#ifndef SHARK_CORPUS_H
#define SHARK_CORPUS_H

#include "cores/core_subject.h"
#include "os/console.h"

typedef exit_status corpus_action(const char *corpus, char *const paths[], core *tested,
                                  GError **error);

corpus_action corpus_add, corpus_merge, corpus_prune, corpus_stats;

#endif
