/* Gives one board at a time to a program, within limits on time, memory and output.
 *
 * Standard input, output and error are files in memory, rewound for each board. So a program that
 * never reads, or never stops writing, cannot block on a pipe.
 *
 * A cold program is started anew for each board. A warm one stays: it writes a line to
 * descriptor 4 when it is ready, and then for each byte on descriptor 3 it runs one board and
 * writes that run's wait status there, as a line in decimal. */
#ifndef SHARK_RUNNER_H
#define SHARK_RUNNER_H

#include "shark.h"
#include "system/child.h"

enum { MEBIBYTE = 1 << 20, OUTPUT_LIMIT = 32 * MEBIBYTE, KEPT_OUTPUT = 8192 };

typedef enum {
    RUN_ENDED, /* by itself, with `status` */
    RUN_TOO_SLOW,
    RUN_STALLED, /* asleep or blocked for twice the CPU limit */
    RUN_OUT_OF_MEMORY,
    RUN_FLOODED,
    RUN_INTERRUPTED
} run_ending;

/* The end of what a program wrote, NUL-terminated. */
typedef struct {
    char bytes[KEPT_OUTPUT + 1];
    size_t size;
    bool cut; /* more came before it */
} tail;

typedef struct {
    run_ending ending;
    int status;
    double cpu_seconds; /* to the nearest 10 ms or so */
    tail output, errors;
} run_result;

/* Set the first three fields, and zero the rest. */
typedef struct {
    command program;
    bool warm;
    size_t memory_limit;

    bool busy;
    int files[CHILD_FILES]; /* this side's ends */
    child process;
    double cpu_limit, cpu_before, cpu_used, idle, last_check;
} runner;

void runner_start(runner *self, const shark_board *board, double cpu_limit);

/* Never blocks. Returns true, once, when the run is over. */
bool runner_poll(runner *self, run_result *result);

/* Sleeps until one of the runners may need polling. */
void runners_await(runner *const all[], size_t count);

/* Start, await and poll in one. */
void runner_run(runner *self, const shark_board *board, double cpu_limit, run_result *result);

/* Ends the process, if there is one. The runner can be used again. */
void runner_stop(runner *self);

#endif
