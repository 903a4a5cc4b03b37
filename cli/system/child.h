/* The one way to start a process. No shell is involved. Each child leads a process group, and
 * nothing that it starts outlives this program. */
#ifndef SHARK_CHILD_H
#define SHARK_CHILD_H

#include "system/text.h"

#include <poll.h>
#include <sys/types.h>

enum { CHILD_FILES = 5 };

/* A NULL-terminated list of strings that only grows. Starts zeroed. */
typedef struct {
    char **items;
    size_t count;
} words;

void words_add(words *list, const char *word);
#define WORDS_ADD(list, ...) words_add_all(list, (const char *const[]){__VA_ARGS__, NULL})
void words_add_all(words *list, const char *const more[]);

typedef struct {
    words arguments;
    words environment;   /* NAME=value, on top of this program's own */
    const char *folder;  /* or NULL to stay here */
    size_t largest_file; /* that it may write, or 0 for no limit */
} command;

typedef struct {
    pid_t id;   /* 0 before it starts and after it ends */
    int status; /* from waitpid, once it has ended */
} child;

/* files[n] becomes the child's descriptor n; 0 there means /dev/null. */
child child_start(const command *what, const int files[CHILD_FILES]);

/* Never blocks. Once the child has ended, this ends the rest of its group too. */
bool child_has_ended(child *process);

/* Sends SIGTERM, and SIGKILL to the group after `grace` seconds; only the latter if that is 0. */
void child_stop(child *process, double grace);

/* Runs a command to its end, and returns whether it exited with 0. `output` gets the start of
 * all that it printed. Ctrl-C ends this program. */
bool child_run(const command *what, text *output);

/* "exit status 3", or "signal 11 (Segmentation fault)". */
text describe_status(int status);

/* Sleeps until a file is readable, a child ends, a signal comes or the time is up. */
void await_event(struct pollfd files[], size_t count, double seconds);

/* From here on, SIGINT, SIGTERM and SIGHUP only set a flag. Starting a child calls this. */
void catch_interrupts(void);
bool interrupted(void);
void forget_interrupt(void);

bool is_on_path(const char *program);

#endif
