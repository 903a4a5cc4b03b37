/* The actions of `sharkfuzz corpus`. Each returns the exit status. */
#ifndef SHARK_CORPUS_ACTIONS_H
#define SHARK_CORPUS_ACTIONS_H

#include "options.h"

int corpus_add(const char *corpus, operands paths);
int corpus_merge(const char *corpus, operands paths);
int corpus_prune(const char *corpus, operands paths);
int corpus_stats(const char *corpus, operands paths);

#endif
