/* The parts of a crashed program's standard error that a reader needs. */
#ifndef SHARK_EXCERPT_H
#define SHARK_EXCERPT_H

#include "system/runner.h"

/* The kind of crash, without the values that vary between boards: a sanitizer's name for it, an
 * exception's type, or else how the process ended. */
text crash_cause(const run_result *run);

/* The last `count` lines, each indented. */
text last_lines(const char *bytes, size_t size, int count);

/* A sanitizer's or a JVM's report from its start, and anything else from its end. */
text error_excerpt(const tail *errors);

#endif
