/* A hunt looks for a small board on which someone's program fails.
 *
 * A thread for each job (workers.c) first gets a verdict on every corpus board, and then runs the
 * search. They pool what happens (results.c), and the worst failure goes to triage. Warm runs are
 * only a quick way to look: every verdict that counts is from a fresh process. */
#ifndef SHARK_HUNT_H
#define SHARK_HUNT_H

#include "programs/program.h"
#include "report/report.h"

/* If the plan has `paths`, those boards are run in place of a search. Its `runs` counts the boards
 * of all jobs, though the corpus always runs whole. */
exit_status hunt_run(run_plan *plan, program_choice choice, GError **error);

#endif
