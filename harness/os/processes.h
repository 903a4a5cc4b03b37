/* What /proc says of running processes. It needs libc alone, for the keeper's sake. */
#ifndef SHARK_PROCESSES_H
#define SHARK_PROCESSES_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

typedef struct {
    double cpu_seconds; /* with that of children already waited for */
    size_t memory_bytes;
    bool runnable; /* one of them is running, or is waiting for a processor or a disk */
} usage;

/* Of all the processes in a session. Finding the descendants that have left it, as AFL++'s targets
 * do, takes far longer. */
usage usage_of_session(pid_t leader, bool with_runaways);

/* Kills this process's children. Until it collects them, their ids cannot be reused. */
void kill_children(void);

#endif
