/* A core as a subject. Its probe runs each sequence in a fresh fork, unless the core is slow to
 * start and no fresh one is asked for. */
#ifndef SHARK_CORES_PROBE_H
#define SHARK_CORES_PROBE_H

#include "cores/core.h"
#include "driver/probe.h"
#include "subject/subject.h"

/* The one set of limits for a core, in a probe and in a campaign. */
run_limits core_limits(const core *self);

/* What a watchdog allows a process that holds a core. The process checks the limit itself after
 * each call; this is for a call that takes memory and never returns. */
size_t watchdog_memory(build_kind build, long memory_mb);

subject *core_subject(core *self, build_kind build, GError **error);

/* The usual build's subject, and then those of the shipping builds that can be made here. */
GPtrArray *core_subjects(core *self, GError **error);

/* A subject whose runs leave a profile in `folder`. */
subject *core_profiler(core *self, const char *folder, GError **error);

/* From here on, each run of such a subject also times its boards. */
void probe_start_timing(subject *probe);

/* What its last run left. */
const probe_block *probe_block_of(const subject *probe);

#endif
