/* A campaign: replay the corpora, fuzz, and report.
 *
 * Each job is one engine's process (engine.c). The campaign watches them through the memory that it
 * shares with them (supervise.c). A failure, wherever it was seen, goes to sightings.c. */
#ifndef SHARK_CAMPAIGN_H
#define SHARK_CAMPAIGN_H

#include "cores/core.h"
#include "os/console.h"

typedef enum { LIBFUZZER, AFL, ENGINE_KINDS } engine_kind;

extern const char *const engine_names[ENGINE_KINDS];

typedef struct {
    bool engines[ENGINE_KINDS];
    int jobs;
    double seconds;       /* or 0 for no limit, if there is one on the runs */
    uint64_t runs;        /* inputs for each job; or 0 for no limit */
    double quiet_seconds; /* end once nothing new has been found for this long; or 0 */
    uint64_t seed;
    char **corpora; /* only read */
    const char *out;
    bool keep_going;
} campaign_plan;

exit_status campaign_run(const campaign_plan *plan, core *tested, GError **error);

#endif
