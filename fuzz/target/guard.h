/* Catches the call in which a core leaks or takes too much memory. Engines and pollers notice
 * late or never, and blame whichever board comes next. */
#ifndef SHARK_GUARD_H
#define SHARK_GUARD_H

#include <stdbool.h>

enum { CORE_MEMORY_MB = 1024 };

void guard_before_call(void);

/* Ends the process if the call leaked, or if the process has ever held over `most_mb`. Leak checks
 * are slow, so for a core that keeps memory they thin out, except after the `last` call.
 * `checking` is set during one, so that its time is not charged to the core. */
void guard_after_call(long most_mb, bool last, volatile bool *checking);

/* Dies by a signal, which is all that AFL++ notices, and without a sanitizer's report of it. */
_Noreturn void give_up(void);

#endif
