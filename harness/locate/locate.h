/* From failing boards to the lines of a core that are likely wrong.
 *
 * Nearly every line runs on every board, so coverage says little. But a small change that mends the
 * failing boards, and breaks no other, marks its line. So `locate` gathers many boards of both
 * kinds (neighbours.c), looks at what sets the failing ones apart (clues.c), tries the changes that
 * `mutants` can make, likeliest first (mends.c), and ranks the lines (ranking.c). */
#ifndef SHARK_LOCATE_H
#define SHARK_LOCATE_H

#include "cores/core.h"
#include "os/console.h"

typedef struct {
    core *tested;
    char **paths; /* of the boards */
    const char *out;
    double seconds; /* for trying changes */
    int jobs;
} locate_plan;

exit_status locate_run(const locate_plan *plan, GError **error);

#endif
