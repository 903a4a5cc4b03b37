/* This is what the parts of this folder know of a program's language. This header is private to
 * them. */
#ifndef SHARK_LANGUAGE_H
#define SHARK_LANGUAGE_H

#include "programs/program.h"

enum { JUDGES_STACK_MB = 512 };

struct language {
    const char *name;
    const char *aliases, *extensions; /* Both are separated by |, and the first is the usual one. */
    const char *tool, *package;
    run_limits limits;
    bool (*build)(program *self, GError **error); /* It sets the commands of AS_JUDGED. */
    int stuck_signal;                             /* It makes a run print its stack. */
    bool hash_comments;
    const char *seed_variable; /* It sets a run's hash seed. */
};

/* languages.c: goes by the name if that is not NULL, and otherwise by the file's extension. */
const language *find_language(const char *name, const char *path, GError **error);

/* native.c */
bool build_native(program *self, GError **error);
bool build_native_again(program *self, program_build build, GError **error);

/* jvm.c */
bool build_java(program *self, GError **error);
bool build_kotlin(program *self, GError **error);

/* copy.c: makes a command run in the copy's folder, with the judge's stack. */
command *beside_copy(const program *self, command *task);
#define copy_command(self, ...) beside_copy(self, command_new(__VA_ARGS__))

/* Runs a step that prints what it found last, after any warnings. Returns that line. */
char *last_line_of(command *task, GError **error);

/* Returns a text about the copy, with the user's own file named in its place. */
char *rename_copy(const program *self, const char *text);

#endif
