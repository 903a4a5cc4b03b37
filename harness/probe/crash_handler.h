/* What a probe with no sanitizer does before it dies. */
#ifndef SHARK_CRASH_HANDLER_H
#define SHARK_CRASH_HANDLER_H

#include "call_core.h"

/* Adds the lines that have run to the profile, in a build for line coverage. */
void write_profile(void);

/* From here on, a crash writes the profile, and a stack overflow is noted in `status`. */
void handle_crashes(call_status *status);

#endif
