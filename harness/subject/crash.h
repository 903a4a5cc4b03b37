/* From how a process ended, and what it printed, to a kind, a signature and an excerpt. */
#ifndef SHARK_CRASH_H
#define SHARK_CRASH_H

#include "os/runner.h"
#include "subject/outcome.h"

/* Sanitizers print bare addresses, since naming them takes a hundred times as long as a run. This
 * names each address once. */
typedef struct {
    const char *binary; /* the one to name addresses in, or NULL */
    const char *source; /* the file that an interpreter's stack would name, or NULL */
    const char *clang;  /* whose symbolizer reads the binary */
    GHashTable *frames;
} crash_reader;

void crash_reader_clear(crash_reader *self);

/* Sets what the run's ending shows: PASSED for exit status 0 within the limits. A failure that an
 * inherited limit may have caused is UNRUNNABLE. */
void read_ending(crash_reader *self, const run_result *run, size_t memory_mb, outcome *result);

/* The error of a core that wrote past the last meal that its trace can hold. */
#define TRACE_OVERRUN "too-many-meals"

#define STACK_OVERFLOW "stack-overflow"

/* Copies the last lines of a stream, each indented and printable. */
void copy_last_lines(char *to, size_t room, const GString *text, int count);

#endif
