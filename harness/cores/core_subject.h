/* A core as a subject. Its probe runs each sequence in a fresh fork, unless the core is slow to
 * start and no fresh one is asked for. */
#ifndef SHARK_CORES_PROBE_H
#define SHARK_CORES_PROBE_H

#include "cores/core.h"
#include "os/watchdog.h"
#include "probe/protocol.h"
#include "subject/subject.h"

/* A limit that only our instrumentation runs into is ours. So a slow call of such a build gets this
 * long: far more than a plain build takes on the board, or 0 if that fails on it too. */
double instrumented_seconds(core *tested, const shark_board *board);

/* What a watchdog allows a process that holds a core. The process checks the limit itself after
 * each call; this is for a call that takes memory and never returns. */
size_t watchdog_memory(bool is_sanitized, long memory_mb);

subject *core_subject(core *self, build_kind build, GError **error);

/* The usual build's subject, and then those of the builds that ship. All must be made. */
GPtrArray *core_subjects(core *self, GError **error);

/* A subject whose runs leave a profile in `folder`. */
subject *core_profiler(core *self, const char *folder, GError **error);

/* From here on, each run times the steps after that many. */
void probe_time_after(subject *probe, size_t steps);

/* From here on, crashes get no source lines, which take longer to find than a core to build. */
void probe_skip_lines(subject *probe);

/* Of all its runs so far. */
double probe_cpu_seconds(const subject *probe);

/* What its last run left. */
const probe_block *probe_block_of(const subject *probe);

#endif
