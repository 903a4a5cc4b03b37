/* Where a finding came from: enough to build the same core again on another machine. It is saved
 * beside the finding, as NAME.json. */
#ifndef SHARK_ORIGIN_H
#define SHARK_ORIGIN_H

#include "cores/core.h"

#include <jansson.h>

/* The keys `core`, `cflags`, `compilers` and `commit`. */
json_t *origin_of_core(const core *tested);

/* A paragraph for the report, from those keys and from `version` and `seed`. */
char *describe_origin(const json_t *origin);

/* If the finding at that path came from another core, that core's options; or else NULL. */
char *other_core_of(const char *finding_path, const core *tested);

#endif
