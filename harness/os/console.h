/* The user's side of a run: standard error, the progress line, and Ctrl-C. */
#ifndef SHARK_CONSOLE_H
#define SHARK_CONSOLE_H

#include "os/text.h"

#include <stdio.h>

typedef enum {
    EXIT_CLEAN = 0,
    EXIT_FINDING = 1,
    EXIT_UNTESTED = 2,
    EXIT_INTERRUPTED = 130
} exit_status;

/* A line on standard error, and a line of results on standard output. Both are made printable. */
G_GNUC_PRINTF(1, 2) void note(const char *format, ...);
G_GNUC_PRINTF(1, 2) void say(const char *format, ...);

/* Warns that this run is weaker than usual, and why. Its summary repeats each such warning. */
G_GNUC_PRINTF(1, 2) void note_limitation(const char *format, ...);
GStrv limitations(void);

/* Whether it is time for show_progress: often on a terminal, every few seconds in a log. */
bool progress_is_due(void);
G_GNUC_PRINTF(1, 2) void show_progress(const char *format, ...);
void clear_progress(void);

bool wants_colour(FILE *stream);

/* From here on, SIGINT, SIGTERM and SIGHUP only set a flag. */
void catch_interrupts(void);
bool interrupted(void);
void forget_interrupt(void);

/* A finding outranks Ctrl-C, and Ctrl-C outranks the error that it may have caused. */
exit_status status_of(bool found, bool tested);

/* Seconds on a clock that never jumps. */
static inline double now(void) {
    return (double)g_get_monotonic_time() / 1e6;
}

#endif
