/* A core as a subject. Its probe runs each sequence in a fresh fork, unless the core is slow to
 * start and no fresh one is asked for. */
#ifndef SHARK_CORES_PROBE_H
#define SHARK_CORES_PROBE_H

#include "cores/core.h"
#include "os/watchdog.h"
#include "probe/protocol.h"
#include "subject/subject.h"

/* A process that calls the core: a probe, or an engine's target. */
typedef struct {
    core *tested;
    const call_status *status;
} core_process;

/* Holds its calls to the time that they ask for. A limit that only our instrumentation runs into is
 * ours, so a build that does not ship gets more if one that does is quick on the same board. */
watchdog core_watchdog(core_process *watched);

/* What a watchdog allows a process that holds a core. The process checks the limit itself after
 * each call; this is for a call that takes memory and never returns. */
size_t watchdog_memory(bool is_sanitized, long memory_mb);

/* Gives such a process its stack and its sanitizers' options. */
void limit_core_process(command *program);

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
