#include "target/tally.h"

#include "target/fork_server.h"

#include <stdlib.h>
#include <sys/mman.h>

static size_t job_number;

tally *tally_of_campaign(void) {
    static tally *mapped;
    if (mapped)
        return mapped;
    const char *job = getenv(JOB_VARIABLE);
    job_number = job ? strtoul(job, NULL, 10) : 0;
    mapped =
        mmap(NULL, sizeof(tally) + (job_number + 1) * sizeof(job_tally), PROT_READ | PROT_WRITE,
             job ? MAP_SHARED : MAP_PRIVATE | MAP_ANONYMOUS, job ? SHARED_FILE : -1, 0);
    if (mapped == MAP_FAILED) {
        perror("cannot map the tally");
        _Exit(EXIT_FAILURE);
    }
    return mapped;
}

bool is_in_campaign(void) {
    return getenv(JOB_VARIABLE);
}

job_tally *tally_of_job(void) {
    tally *all = tally_of_campaign();
    return &all->jobs[job_number];
}
