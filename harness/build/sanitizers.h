/* How a sanitized program is run. */
#ifndef SHARK_SANITIZERS_H
#define SHARK_SANITIZERS_H

#include "os/child.h"

/* Makes every sanitizer's report fatal. One block may take no more than `memory_mb`. */
void set_sanitizer_options(command *program, size_t memory_mb, bool find_leaks);

/* Refuses, with what to do, if this compiler's sanitizers cannot start here. */
bool can_sanitize(const char *compiler_name, GError **error);

#endif
