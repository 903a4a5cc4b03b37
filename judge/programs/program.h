/* A program is someone's solution, or any command: it reads a board, and prints the total.
 *
 * People save solutions in many ways, so a copy is made in a scratch folder, and built as the judge
 * would have built it (languages.c, native.c, jvm.c). The original is never touched. */
#ifndef SHARK_PROGRAM_H
#define SHARK_PROGRAM_H

#include "mistakes/mistakes.h"

/* ---- source.c: the text of a solution, and the files that it names, such as input.txt. */

typedef struct {
    const char *name; /* It is as the author wrote it. */
    const char *path; /* The copy looks for it here, below its working folder and with no "..". */
    bool is_output;
} fixed_file;

typedef struct {
    GString *code;
    GPtrArray *files;
} source;

/* Returns a saved file's bytes as UTF-8, with no BOM. They end with a NUL, and are UTF-8, CP949, or
 * UTF-16 with its BOM. In any other encoding, only the ASCII is kept. */
char *decode_text(const char *bytes, size_t size);

/* Takes any bytes. The code is changed only where a file's name would lead out of the working
 * folder. `hash_comments` is as in Python; otherwise comments are as in C. */
source source_of(const char *bytes, size_t size, bool hash_comments);

/* ---- program.c */

typedef struct {
    const char *path;     /* It is a source file, or "-" for standard input. If it is NULL, */
    GStrv words;          /* this is a command. */
    const char *language; /* NULL goes by the extension. */
    double timeout;       /* 0 is the language's. */
    bool sanitize, cold;
} program_choice;

typedef enum { AS_JUDGED, SANITIZED, INSTRUMENTED, PROGRAM_BUILDS } program_build;

/* This is one build of a program. */
typedef struct {
    GMutex lock; /* It is held while the build is made. */
    command *cold, *warm;
    const char *binary; /* Only a native program has one. */
    run_limits limits;
    run_history *history;
    _Atomic double quickest_pass;
} runnable;

typedef struct language language;

typedef struct {
    program_choice choice;
    const language *language;
    source copy;
    const char *folder, *file; /* The copy is here, under this name. */
    bool is_native;
    int dialect; /* This row of native.c's table builds it. */
    runnable builds[PROGRAM_BUILDS];
} program;

/* Builds a copy, and supplies the files that it opens. The error is the compiler's message or the
 * package to install. */
program *program_open(program_choice choice, GError **error);

#define has_warm_runner(self) ((self)->builds->warm && !(self)->choice.cold)

/* ---- run.c: each board gets a run of its own, which is judged by what it prints. */

/* A subject is for one thread, and ends when the arena does. Those of one build share their
 * history. Builds other than AS_JUDGED are for native programs, and are made at the first call. */
subject *program_subject(program *self, program_build build, GError **error);

/* Returns whether its language has a hash seed that the user has not fixed. */
bool takes_hash_seed(const program *self);

/* Only an INSTRUMENTED subject has these. */
site_readings *program_readings(const subject *instrumented);

/* ---- triage.c */

/* `failure` is what happened on that board. Time running out under a short limit is only a
 * suspicion, which ends as NOT_REPEATED if it is wrong. */
finding *triage_program(subject *tested, const run_history *history, const shark_board *board,
                        const outcome *failure);

/* Returns whether the finding's board passes under some hash seed. */
bool depends_on_hash_seed(subject *tested, const finding *found);

#endif
