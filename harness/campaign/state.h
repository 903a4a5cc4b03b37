/* What the parts of a running campaign share. Private to this folder. Each part calls only those
 * that are listed above it. */
#ifndef SHARK_CAMPAIGN_STATE_H
#define SHARK_CAMPAIGN_STATE_H

#include "campaign/campaign.h"
#include "cores/core_subject.h"
#include "job.h"
#include "report/workspace.h"

extern const char *const engine_titles[ENGINE_KINDS];

typedef struct campaign campaign;

typedef struct {
    campaign *owner;
    int starts;
    char *folder; /* where its engine keeps its queue and its artifacts */
    char *log;    /* its name in the --out folder */
    child *process;
    job_memory *memory;
    core_process watched;
    watchdog clock;
    uint64_t last_inputs; /* at the last look */
    double last_progress; /* when that count last changed */
} job;

/* A point of the plot. */
typedef struct {
    double seconds;
    uint64_t count;
} novelty;

struct campaign {
    const campaign_plan *plan;
    core *tested;
    workspace *space;
    GPtrArray *subjects; /* the usual build's probe, and then those that ship */
    subject *probe;      /* the first of them */
    char *targets[ENGINE_KINDS];
    char *kept_folder;
    char *seeds, *one_seed; /* folders; the search remembers, so a later engine needs just one */

    GHashTable *kept;  /* the file names in the working corpus */
    GPtrArray *files;  /* every board loaded */
    GPtrArray *passed; /* those of them that the core passes */
    guint replayed;
    guint shipped;  /* how many of `passed` the shipping builds have had */
    double started; /* but for the time spent on building */

    shared_memory *memory;
    job *jobs;
    int job_count;
    engine_kind engine; /* that they are running */
    uint64_t inputs_of[ENGINE_KINDS];
    GArray *novelties;               /* one for each rise */
    double fuzz_start, fuzz_seconds; /* from when the first engine started */

    GError *problem; /* the first reason why silence proves nothing */
};

/* Takes `problem`, which may be NULL, over, and keeps it if it is the first. */
static inline void campaign_fail(campaign *self, GError *problem) {
    if (self->problem)
        g_clear_error(&problem);
    else
        self->problem = problem;
}

static inline bool campaign_is_over(const campaign *self) {
    return self->problem || interrupted() ||
           (self->space->findings->len > 0 && !self->plan->keep_going);
}

#define FOR_EACH_JOB(each, self)                                                                   \
    for (job * (each) = (self)->jobs; (each) < (self)->jobs + (self)->job_count; (each)++)

/* The sum of one of the jobs' counts. */
#define SUM_OVER_JOBS(self, field) sum_over_jobs(self, offsetof(job_memory, field))
static inline uint64_t sum_over_jobs(const campaign *self, size_t offset) {
    uint64_t sum = 0;
    FOR_EACH_JOB(each, self) sum += *(volatile uint64_t *)(void *)((char *)each->memory + offset);
    return sum;
}

/* keeping.c: the working corpus, the records and the seeds. */
void keep_board(campaign *self, sequence calls);
const records *highest_records(const campaign *self, int goal); /* of all jobs; or NULL */
char *record_name(const shark_board *board);                    /* in the --out folder */
void save_records(campaign *self);
void load_records(campaign *self, GPtrArray *out);
void write_seeds(campaign *self);

/* engine.c */
bool engine_is_usable(const campaign *self, engine_kind kind, GError **error);
bool engine_start(campaign *self, job *next, GError **error);
void engine_stop(campaign *self, job *running); /* and saves its log */

/* sightings.c: triages and publishes a failure, unless that bug has a finding already. */
typedef struct {
    subject *tested, *other_build; /* the second may be NULL */
    const char *found_by;
    bool already_shrunk;
    const char *path; /* of a file that is itself at fault; or NULL */
} sighting;
void take_sighting(campaign *self, sighting where, sequence calls, const outcome *failure);

/* job_endings.c: what a job that has ended was doing. Returns whether the core had failed. */
bool examine_job(campaign *self, job *ended, exceeded_limit which);
void collect_engine_output(campaign *self); /* of this run, or of one that was killed */

/* replays.c: what is asked of the probes, before the engines and after them. */
void replay_corpora(campaign *self, GPtrArray *seeds);
void replay_on_shipping_builds(campaign *self);

/* novelty.c: when the campaign found something new. */
void count_novelties(campaign *self);
double seconds_since_novelty(const campaign *self);
void report_novelties(campaign *self);

/* limits.c: the core's arrays, rings and narrow types that are nearest to running out. */
char *nearest_limit(const campaign *self); /* as a clause for the progress line, or "" */
void report_limits(campaign *self);

/* supervise.c: runs the jobs under each engine in turn, and returns with all of them ended. */
void supervise(campaign *self);

/* gaps.c: what a clean run does not cover. */
void report_line_coverage(campaign *self);
void report_shared_state(campaign *self);

/* closing.c */
exit_status campaign_summarize(campaign *self, exit_status status);

#endif
