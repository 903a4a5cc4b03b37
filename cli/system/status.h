/* Exit statuses, and everything that goes to standard error. */
#ifndef SHARK_STATUS_H
#define SHARK_STATUS_H

#include "system/text.h"

#include <stdio.h>

enum { EXIT_CLEAN = 0, EXIT_FINDING = 1, EXIT_UNTESTED = 2, EXIT_INTERRUPTED = 130 };

/* Says why nothing more can be tested, and exits with EXIT_UNTESTED. */
PRINTF_LIKE(1) _Noreturn void die(const char *format, ...);

PRINTF_LIKE(1) void note(const char *format, ...);

/* Whether it is time for show_progress: often on a terminal, every few seconds in a log. */
bool progress_is_due(void);
void show_progress(const char *line);
void clear_progress(void);

bool wants_colour(FILE *stream);

/* Seconds on a clock that never jumps. */
double now(void);

/* realloc for arrays, which ends the program if memory runs out. */
void *resize_array(void *array, size_t count, size_t item_size);

#endif
