/* A program as a subject: each board gets a run of its own, which is judged by what it prints. */
#ifndef SHARK_RUN_H
#define SHARK_RUN_H

#include "sites/readings.h"
#include "subject/subject.h"

typedef struct {
    const char *path;     /* of a source file, or "-" for standard input; or NULL, and then */
    char **words;         /* a command */
    const char *language; /* or NULL to go by the extension */
    double timeout;       /* or 0 for the language's */
    bool sanitize, cold;
} program_choice;

typedef enum { AS_JUDGED, SANITIZED, INSTRUMENTED, PROGRAM_BUILDS } program_build;

typedef struct program program;

/* A subject for one thread. Those of one build share their history. Builds other than AS_JUDGED are
 * for native programs, and are made at the first call. */
subject *program_subject(program *self, program_build build, GError **error);

/* Of an INSTRUMENTED subject. */
site_readings *program_readings(const subject *instrumented);

#endif
