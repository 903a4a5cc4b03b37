/* A campaign replays the corpora, fuzzes, and reports.
 *
 * Each job is one engine's process (engines.c). The campaign watches them through the memory that
 * it shares with them (supervise.c). When one dies, crashes.c reads what it was doing, and
 * findings.c has that failure triaged and saved. */
#ifndef SHARK_CAMPAIGN_H
#define SHARK_CAMPAIGN_H

#include "report/report.h"

exit_status campaign_run(const run_plan *plan, GError **error);

#endif
