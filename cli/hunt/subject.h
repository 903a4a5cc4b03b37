/* The program that a hunt tests, built and ready to run. */
#ifndef SHARK_SUBJECT_H
#define SHARK_SUBJECT_H

#include "hunt/source.h"
#include "system/child.h"

typedef struct {
    double seconds;          /* of CPU time for one board */
    double shortest_seconds; /* a limit under this would catch start-up, not slowness */
    size_t memory_mb;
} allowance;

typedef struct {
    command cold; /* a process for each board */
    command warm; /* a warm runner; it has no arguments where the language has none */
    allowance allowed;
    source copy; /* empty for a ready-made command */
} subject;

/* Builds a copy of the file in the scratch folder. If that fails, the program ends with the
 * compiler's message or the package to install. */
subject subject_from_source(const char *path, bool sanitize);

subject subject_from_command(char *const arguments[], size_t count);

/* Links the files that the source names to standard input or output. */
void subject_supply_files(const subject *self);

#endif
