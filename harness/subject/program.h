/* Someone's solution, or any command: it reads a board, and prints the total. */
#ifndef SHARK_PROGRAM_H
#define SHARK_PROGRAM_H

#include "search/numbers.h"
#include "subject/subject.h"

typedef struct {
    const char *path;     /* of a source file, or "-" for standard input; or NULL, and then */
    char **words;         /* a command */
    const char *language; /* or NULL to go by the extension */
    double timeout;       /* or 0 for the language's */
    bool sanitize, cold;
} program_choice;

typedef enum {
    AS_JUDGED,
    SANITIZED,
    WATCHED, /* by clang, with sites */
    PROGRAM_BUILDS
} program_build;

typedef struct program program;

/* Builds a copy in a scratch folder, and supplies the files that it opens. The error is the
 * compiler's message or the package to install. `choice` must outlive the program. */
program *program_open(const program_choice *choice, GError **error);
void program_free(program *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(program, program_free)

bool program_has_warm_runner(const program *self);
bool program_is_native(const program *self);

/* A subject for one thread. Those of one build share their evidence. Builds other than AS_JUDGED
 * are for native programs, and are made at the first call. */
subject *program_subject(program *self, program_build build, GError **error);

/* What the last run of a WATCHED subject left; no sites before the first. */
site_list *program_numbers(const subject *watched);

#endif
