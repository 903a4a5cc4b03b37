/* What the probe writes to standard output when the core returns. */
#ifndef SHARK_PROBE_H
#define SHARK_PROBE_H

#include "compare.h"

enum { PROBE_EDGES = 1024 };

typedef struct {
    answer core;
    uint8_t edges[PROBE_EDGES]; /* 1 for each edge of the core that ran */
} probe_reply;

#endif
