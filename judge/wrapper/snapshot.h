/* A copy of this process's globals and heap, to go back to. Stack, files and threads are not in
 * it. */
#ifndef SHARK_SNAPSHOT_H
#define SHARK_SNAPSHOT_H

#include <stdbool.h>
#include <stddef.h>

enum { MOST_REGIONS = 12 };

typedef struct {
    char *start, *end;
    bool from_file;
} region;

typedef struct {
    region regions[MOST_REGIONS];
    int count;
    long heap_end;
    char *copy;
} snapshot;

/* `self` must be on the stack. Returns false if the process has mapped more than `most_bytes`. */
bool snapshot_take(snapshot *self, size_t most_bytes);
void snapshot_restore(const snapshot *self);

#endif
