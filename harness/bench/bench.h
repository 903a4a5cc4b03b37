/* Did a change make the core faster? `bench` checks two cores, and times them side by side.
 *
 * Both are built as they would ship, and take turns on the same boards (boards.h), so that a busy
 * moment slows both. Only ratios within one run are reported, each with its spread over the
 * rounds. */
#ifndef SHARK_BENCH_H
#define SHARK_BENCH_H

#include "cores/core.h"
#include "os/console.h"

typedef struct {
    core *tested, *against;
    double max_slowdown; /* or 0 for no limit */
} bench_plan;

exit_status bench_run(const bench_plan *plan, GError **error);

#endif
