/* A campaign: replay, fuzz, try what engines cannot, and report. */
#ifndef SHARK_CAMPAIGN_H
#define SHARK_CAMPAIGN_H

#include "os/console.h"
#include "subject/core.h"

typedef enum { LIBFUZZER, AFL, ENGINE_KINDS } engine_kind;

extern const char *const engine_names[ENGINE_KINDS];

typedef struct {
    bool engines[ENGINE_KINDS];
    int jobs;
    double seconds;
    uint64_t seed;
    const char *corpus, *out;
    bool keep_going;
} campaign_plan;

exit_status campaign_run(const campaign_plan *plan, core *tested, GError **error);

#endif
