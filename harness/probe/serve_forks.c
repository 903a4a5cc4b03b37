/* Linked into the probe and into a C or C++ solution, to make it a warm runner on request. */
#include "probe/fork_server.h"

#include <stdlib.h>

/* Before the tested code's own constructors, so that each run has what they set up to itself. A
 * fork would lose any thread that they had started. */
__attribute__((constructor(101))) static void serve_if_asked(void) {
    if (getenv("SHARKFUZZ_WARM"))
        shark_serve_forks();
}
