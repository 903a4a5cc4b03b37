/* How a fuzzing process runs the core: each board is logged before the call, so that a campaign can
 * say what the process was given even if it dies. */
#ifndef SHARK_JOB_H
#define SHARK_JOB_H

#include "driver/shared.h"

/* Calls the core with a trace and again without. */
void run_core(solver *core, const shark_board *board, answer *out);

/* The same for a searcher, which chooses how. */
void run_core_as(core_call how, const shark_board *board, answer *out);

/* Compares the games. A campaign that goes on past its findings lets those that it has reported
 * pass. */
bool is_new_mismatch(comparison *games);

/* Prints the board and where the games part, and logs the wrong answer. */
void report_mismatch(const shark_board *board, const comparison *games);

/* This process's part of the shared memory. An engine's process finds it on first use. */
typedef struct {
    bool in_campaign;
    int file, job_number;
    campaign_memory *campaign;
    job_memory *job;
    process_log *log;
} job_view;

const job_view *own_job(void);

/* For a searcher, before anything else. The memory is SHARED_FILE. */
void join_job(int job_number, process_role role);

/* Waits for the campaign to end this process. */
_Noreturn void wait_to_be_ended(void);

#endif
