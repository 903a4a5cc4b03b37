/* Linked into a C or C++ solution, to make it a warm runner on request. */
#include "target/fork_server.h"

#include <stdlib.h>

/* Before the solution's own constructors, so that each run has them to itself. */
__attribute__((constructor(101))) static void serve_if_asked(void) {
    if (getenv("SHARKFUZZ_WARM"))
        shark_serve_forks();
}
