/* Catches the call in which a core leaks or takes too much memory. Engines and pollers notice
 * late or never, and blame whichever board comes next. */
#ifndef SHARK_GUARD_H
#define SHARK_GUARD_H

#include <stdbool.h>

/* MSan keeps a byte of shadow for each of the core's, which is not held against it. */
enum { MSAN_MEMORY_FACTOR = 2 };

void guard_before_call(void);

/* Whether the process has ever held over `most_mb`. If so, this says that on standard error. */
bool guard_memory_is_over(long most_mb, double coarse_time);

/* Whether LeakSanitizer has just reported a leak. Its checks are slow, so for a core that keeps
 * memory they thin out, except after the `last` call. */
bool guard_finds_leak(bool last);

#endif
