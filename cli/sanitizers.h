/* The sanitizers' settings, the same for engines, probes and hunts. */
#ifndef SHARK_SANITIZERS_H
#define SHARK_SANITIZERS_H

#include "system/child.h"

enum { CORE_MEMORY_MB = 1024 };

/* Ends the program unless it is "address", which includes UBSan, or "memory". */
void check_sanitizer(const char *sanitizer);

/* Makes every report fatal, whatever the user's environment says. */
void set_sanitizer_options(command *program, bool symbolize, bool find_leaks);

#endif
