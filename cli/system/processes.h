/* What /proc says of running processes. */
#ifndef SHARK_PROCESSES_H
#define SHARK_PROCESSES_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

typedef struct {
    double cpu_seconds; /* with that of children already waited for */
    size_t memory_bytes;
    bool runnable; /* one of them is running, or is waiting for a processor or a disk */
} group_usage;

group_usage usage_of_group(pid_t group);

/* The CPU seconds of a process and all its descendants, whatever their groups. */
double cpu_of_family(pid_t ancestor);

/* When a process started, in clock ticks since boot. */
unsigned long long start_tick_of(pid_t process);

/* A child of this process, in another group, that started at `since` or later; or 0. */
pid_t find_child(unsigned long long since);

/* Removes the SysV shared memory that `creator` made. AFL++ leaves some when it is killed. */
void remove_shared_memory_of(pid_t creator);

#endif
