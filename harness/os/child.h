/* The one way to start a process. No shell is involved, nothing that it starts outlives this
 * program, and only the end of what it prints is kept.
 *
 * This folder is the harness's dealings with the operating system: processes and their limits,
 * atomic writes, other people's text, and the terminal. It knows nothing of boards. */
#ifndef SHARK_CHILD_H
#define SHARK_CHILD_H

#include "os/files.h"
#include "os/keeper.h"

typedef struct {
    GPtrArray *words;
    GStrv environment;
    char *folder;    /* or NULL to stay here */
    size_t stack_mb; /* or 0 for the usual */
    bool one_stream; /* standard error goes to `output` too */
} command;

G_GNUC_NULL_TERMINATED command *command_new(const char *program, ...);
G_GNUC_NULL_TERMINATED void command_add(command *self, ...);
G_GNUC_PRINTF(2, 3) void command_add_printf(command *self, const char *format, ...);
void command_add_all(command *self, const char *const words[]); /* NULL is no words */
void command_set(command *self, const char *variable, const char *value);
command *command_copy(const command *self);
void command_free(command *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(command, command_free)

typedef struct {
    int pipe;
    GString *tail; /* long enough for any crash report, with '?' for each NUL */
    size_t size;   /* of all that was printed */
} capture;

enum { CHILD_FILES = KEEPER_FILE };

typedef struct {
    GPid keeper; /* it leads the session of all the child's processes */
    int link;    /* to the keeper */
    capture output, errors;
    bool running;
    ending end; /* of the last run */
} child;

/* Gets a command ready to run, any number of times. files[n] becomes its descriptor n, but for
 * 1 and 2; 0 there means none. */
child *child_new(const command *what, const int files[CHILD_FILES], GError **error);
void child_start(child *self);
void child_signal(child *self, int number);
void child_forget_output(child *self);

/* Takes in output and endings. Sleeps until there are any, `also` is readable, or the time is up.
 * Returns whether `also`, which may be -1, is readable. */
bool children_await(child *const all[], size_t count, int also, double seconds);

/* Ends the run and all that it started. */
void child_kill(child *self);
void child_free(child *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(child, child_free)

/* Runs a tool to its end, and returns all that it printed, on either stream. If it fails, that is
 * the error instead. */
char *run_tool(command *what, GError **error);

/* The same where what it prints matters only if it fails. */
bool run_quietly(command *what, GError **error);

/* "exit status 3", or "signal 11 (Segmentation fault)". */
char *describe_status(int status);

#endif
