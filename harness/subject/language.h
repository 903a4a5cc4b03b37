/* How each language is built and run. Private to this folder. */
#ifndef SHARK_LANGUAGE_H
#define SHARK_LANGUAGE_H

#include "os/child.h"
#include "subject/program.h"
#include "subject/source.h"

enum { JUDGES_STACK_MB = 512 };

typedef struct language language;

/* One build of a program. */
typedef struct {
    GMutex lock; /* held while it is made */
    command *cold, *warm;
    char *binary; /* if it is native */
    allowance allowed;
    evidence *seen;
} runnable;

struct program {
    const program_choice *choice;
    const language *language;
    source *copy;
    const char *file; /* the copy's name */
    scratch_folder *folder;
    char *words_after;
    command *compiler; /* for a native program: with the flags that it turned out to need */
    runnable builds[PROGRAM_BUILDS];
};

struct language {
    const char *name;
    const char *aliases[4], *extensions[5];
    const char *tool, *package;
    const char *file; /* the name that the copy gets */
    allowance allowed;
    /* Sets the commands of AS_JUDGED. Without one, `compile` and `run` are used as they stand. */
    bool (*build)(program *self, GError **error);
    const char *compile[8], *run[6];
    const char *seed_variable; /* sets its hash seed */
    int stuck_signal;          /* makes it print its stack */
    bool hash_comments, native, warm_is_fork;
};

/* By its name if that is not NULL, and otherwise by the file's extension. */
const language *find_language(const char *name, const char *path, GError **error);

bool build_as_listed(program *self, GError **error);

/* A command that runs in the program's folder, with the judge's stack. */
command *command_in(const program *self, const char *first_word);

/* Text about the copy, with the user's own file named in its place. */
char *rename_copy(const program *self, const char *text);

/* native.c */
bool build_native(program *self, GError **error);
bool build_native_again(program *self, program_build build, GError **error);

#endif
