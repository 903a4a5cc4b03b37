/* What /proc says of running processes. It needs libc alone, for the keeper's sake. */
#ifndef SHARK_PROCESSES_H
#define SHARK_PROCESSES_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

typedef struct {
    double cpu_seconds; /* with that of children already waited for */
    size_t memory_bytes;
    bool runnable; /* a thread is running, or is waiting for a processor or a disk */
} usage;

/* All zero for one that has gone. */
usage usage_of_process(pid_t process);

usage usage_of_session(pid_t leader);

/* Kills this process's children. Until it collects them, their ids cannot be reused. */
void kill_children(void);

#endif
