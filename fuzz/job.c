#include "job.h"

#include <sys/mman.h>
#include <unistd.h>

/* With no campaign, the limits on time and memory are the engine's to set. */
static const call_limits no_limits = {INFINITY, INFINITY, INT32_MAX};

static job_view own;

const job_view *own_job(void) {
    if (own.campaign)
        return &own;
    char *given = getenv(JOB_VARIABLE);
    own.file = given ? (int)strtol(given, &given, 10) : memfd_create("sharkfuzz", 0);
    size_t number = given && *given ? strtoul(given + 1, NULL, 10) : 0;
    size_t size = campaign_memory_size(number + 1);
    bool has_room = given || ftruncate(own.file, (off_t)size) == 0;
    own.campaign = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, own.file, 0);
    if (!has_room || own.campaign == MAP_FAILED) {
        perror("sharkfuzz: cannot map the job's memory");
        _Exit(EXIT_FAILURE);
    }
    own.job = &own.campaign->jobs[number];
    own.search =
        (search){&own.job->search, &own.job->readings, &own.campaign->records, .has_engine = true};
    if (!given)
        own.job->status.limits = no_limits;
    return &own;
}

_Noreturn void job_await_end(volatile bool *reason) {
    *reason = true;
    for (;;)
        pause();
}

/* AFL++ starts another process when one ends, which must not write over the evidence. */
static void claim_job(job_memory *job) {
    if (job->in_campaign && (job->status.in_call || job->status.failure != NO_FAILURE))
        job_await_end(&job->died);
    job->pid = getpid();
    for (solver_id id = 0; id < SOLVERS; id++) {
        job->logs[id].steps = 0;
        job->logs[id].memory_kb = 0;
    }
}

bool job_begin_input(void) {
    static bool has_claimed;
    job_memory *job = own_job()->job;
    if (!has_claimed)
        claim_job(job);
    has_claimed = true;
    if (job->input_limit > 0 && job->inputs >= job->input_limit && job_is_fuzzing(job))
        return false;
    job->inputs++;
    job->mutated_inputs += job->past_seeds && !in_deterministic_stage(&job->search);
    return true;
}
