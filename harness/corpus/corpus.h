/* The actions of `sharkfuzz corpus`. */
#ifndef SHARK_CORPUS_H
#define SHARK_CORPUS_H

#include "os/console.h"
#include "subject/core.h"

typedef exit_status corpus_action(const char *corpus, char *const paths[], core *tested,
                                  GError **error);

corpus_action corpus_add, corpus_merge, corpus_prune, corpus_stats;

#endif
