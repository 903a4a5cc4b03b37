#ifndef SHARK_FEATURE_EDGES_H
#define SHARK_FEATURE_EDGES_H

enum { FEATURE_EDGES = 4096 };

/* Takes a branch that no other number below FEATURE_EDGES takes. */
void shark_take_feature_edge(int number);

#endif
