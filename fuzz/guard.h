/* Catches the call in which a core leaks or takes too much memory. Engines and pollers notice
 * late or never, and blame whichever board comes next. */
#ifndef SHARK_GUARD_H
#define SHARK_GUARD_H

#include <stdbool.h>

void guard_before_call(void);

/* The kilobytes by which the process's peak memory has risen since the last time. */
long guard_memory_rise(double coarse_time);

/* Whether the last call allocated more blocks than it freed. */
bool guard_saw_blocks_kept(void);

/* Whether LeakSanitizer has just reported a leak. Its checks are slow, so for a core that keeps
 * memory they thin out. */
bool guard_finds_leak(void);

/* The same for the end of a process, where no check is put off. */
bool guard_finds_last_leak(void);

#endif
