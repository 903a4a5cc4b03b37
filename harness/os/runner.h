/* Gives one input at a time to a program, within limits.
 *
 * Standard input is a file in memory, rewound for each run. A cold program is started anew each
 * time. A warm one stays: it writes a line to descriptor 4 when it is ready, and then for each byte
 * on descriptor 3 it does one run and writes a line there. The line is the run's wait status, its
 * CPU time in microseconds and its peak memory in kilobytes, in decimal. */
#ifndef SHARK_RUNNER_H
#define SHARK_RUNNER_H

#include "os/child.h"
#include "os/watchdog.h"

typedef struct runner runner;

typedef struct {
    exceeded_limit exceeded;
    ending end;
    const capture *output, *errors; /* good until the next run */
} run_result;

/* `shared`, unless it is NULL, becomes descriptor 5. */
runner *runner_new(const command *what, bool warm, const shared_memory *shared);
void runner_free(runner *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(runner, runner_free)

typedef struct {
    watchdog clock;
    size_t output_bytes; /* on either stream; or 0 for no limit */
    double deadline;     /* by now(), or 0 for none */
    int stuck_signal;    /* makes a program that is over its time say where it is; or 0 */
} runner_limits;

/* Ends a warm program, so that the next run starts it anew. */
void runner_stop(runner *self);

/* Returns false if there is no result: with an error if the program could not be run, and without
 * one after Ctrl-C or the deadline. */
bool runner_run(runner *self, const void *input, size_t size, runner_limits limits,
                run_result *result, GError **error);

#endif
