#ifndef SHARK_SHARED_STATE_H
#define SHARK_SHARED_STATE_H

#include "cores/core.h"

/* The names of the core's writable globals and statics, which two threads that called it at
 * once would share. Constants and thread-local variables are not among them. */
GStrv core_shared_state(core *self, GError **error);

#endif
