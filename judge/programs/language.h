/* What the parts of this folder know of a program and of its language. Private to this folder. */
#ifndef SHARK_LANGUAGE_H
#define SHARK_LANGUAGE_H

#include "programs/run.h"
#include "programs/source.h"

enum { JUDGES_STACK_MB = 512 };

typedef struct language language;

/* One build of a program. */
typedef struct {
    GMutex lock; /* held while it is made */
    command *cold, *warm;
    char *binary; /* if it is native */
    run_limits limits;
    run_history *history;
} runnable;

struct program {
    const program_choice *choice;
    const language *language;
    source *copy;
    const char *file; /* the copy's name */
    scratch_folder *folder;
    char *words_after;
    int dialect; /* of a native program: the row of native.c's table that builds it */
    runnable builds[PROGRAM_BUILDS];
};

struct language {
    const char *name;
    const char *aliases[4], *extensions[5];
    const char *tool, *package;
    const char *file; /* the name that the copy gets */
    run_limits limits;
    bool (*build)(program *self, GError **error); /* sets the commands of AS_JUDGED */
    const char *compile[8], *run[6];              /* for a language that needs no more */
    const char *seed_variable;                    /* sets its hash seed */
    int stuck_signal;                             /* makes it print its stack */
    bool hash_comments, native;
};

/* languages.c: by its name if that is not NULL, and otherwise by the file's extension. */
const language *find_language(const char *name, const char *path, GError **error);

/* native.c */
bool build_native(program *self, GError **error);
bool build_native_again(program *self, program_build build, GError **error);

/* jvm.c */
bool build_java(program *self, GError **error);
bool build_kotlin(program *self, GError **error);

/* copy.c: makes a command run in the copy's folder, with the judge's stack. */
void run_beside_copy(const program *self, command *task);
command *command_beside_copy(const program *self, const char *const words[]);

/* Runs a step that prints what it found last, after any warnings. Returns that line. */
char *last_line_of(command *task, GError **error);

/* Text about the copy, with the user's own file named in its place. */
char *rename_copy(const program *self, const char *text);

#endif
