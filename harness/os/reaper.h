/* Usage: reaper STACK_MB PROGRAM [ARGUMENT...]
 *
 * The reaper stands between the harness and each program. It runs the program on request, and ends
 * all that the program started when the program ends or the harness does, even by SIGKILL. Being
 * small, it also starts programs quickly, and adds nothing to their peak memory. It needs libc
 * alone, and so does processes.c, which reads /proc. */
#ifndef SHARK_REAPER_H
#define SHARK_REAPER_H

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* This descriptor is a socket. Each byte in is a signal for the program, or 0 to run it, and an
 * `ending` goes out for each run. Lower descriptors are the program's. */
enum { REAPER_FILE = 6 };

typedef struct {
    int start_error; /* This is errno if the program did not start. */
    int status;      /* It is as wait() gives it. */
    double cpu_seconds;
    size_t peak_memory;
} ending;

typedef struct {
    double cpu_seconds; /* They include those of children that have been waited for. */
    size_t memory_bytes;
    bool runnable; /* A thread is running, or is waiting for a processor or a disk. */
} usage;

/* A process that has gone has used nothing. */
usage usage_of_process(pid_t process);
usage usage_of_session(pid_t leader);

/* Kills this process's children. Until it collects them, their ids cannot be reused. */
void kill_children(void);

#endif
