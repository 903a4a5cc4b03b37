/* Usage: keeper STACK_MB PROGRAM [ARGUMENT...]
 *
 * The keeper stands between the harness and each program. It runs the program on request, and ends
 * all that the program started when the program ends or the harness does, even by SIGKILL. Being
 * small, it also starts programs quickly, and adds nothing to their peak memory. */
#ifndef SHARK_KEEPER_H
#define SHARK_KEEPER_H

#include <stddef.h>

/* A socket. Each byte in is a signal for the program, or 0 to run it, and an `ending` goes out for
 * each run. Lower descriptors are the program's. */
enum { KEEPER_FILE = 6 };

typedef struct {
    int start_error; /* errno, if the program did not start */
    int status;      /* from wait */
    double cpu_seconds;
    size_t memory_bytes; /* at its peak */
} ending;

#endif
