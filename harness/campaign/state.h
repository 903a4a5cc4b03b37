/* The parts of a running campaign share this header, which is private to their folder. Each part
 * calls only those that are listed above it. */
#ifndef SHARK_CAMPAIGN_STATE_H
#define SHARK_CAMPAIGN_STATE_H

#include "campaign/campaign.h"
#include "corpus/corpus.h"
#include "job.h"

typedef enum { LIBFUZZER, AFL, ENGINES } engine_kind;
extern const char *const engine_names[ENGINES], *const engine_titles[ENGINES];

typedef struct {
    int index, starts;
    job_memory *memory;
    const char *folder; /* Its engine keeps its queue and its artifacts here. */
    child *process;
    core_process watched;
    watchdog clock;
    uint64_t last_inputs; /* It had run this many at the last look, */
    double last_progress; /* and that count last changed then. */
} job;

typedef struct {
    const run_plan *plan;
    core *tested;
    workspace *space;
    GPtrArray *subjects; /* It has the usual build's probe, and then those that ship. */
    subject *probe;      /* This is the first of them. */
    const char *targets[ENGINES];

    /* The search remembers, so an engine that is restarted needs only one seed. */
    const char *corpus_folder, *seeds_folder, *one_seed_folder;
    GHashTable *kept;  /* It has the file names in the working corpus. */
    GPtrArray *files;  /* It has every board that was loaded, */
    GPtrArray *passed; /* and this has those that the core passes. */
    GHashTable *fixed; /* It has the paths of the earlier findings that the core now passes. */
    guint replayed;
    guint shipped;  /* The shipping builds have had this many of `passed`. */
    double started; /* The time that is spent on building moves this on. */

    shared_memory *memory;
    GPtrArray *jobs;
    engine_kind engine; /* The jobs are running this one. */
    uint64_t inputs_of[ENGINES];
    GArray *new_finds; /* It has a plot_point for each rise in their count. */
    double fuzz_start, fuzz_seconds;
    GHashTable *shown_past_limit; /* The progress line has shown these numbers so. */

    GError *problem; /* This is the first reason why silence proves nothing. */
} campaign;

#define first_problem(self) ((self)->problem ? NULL : &(self)->problem)
#define first_job(self) (((job *)(self)->jobs->pdata[0])->memory)

static inline bool campaign_is_over(const campaign *self) {
    return self->problem || interrupted() ||
           (self->space->findings->len > 0 && !self->plan->keep_going);
}

static inline bool uses_engine(const campaign *self, engine_kind kind) {
    return g_str_equal(self->plan->engine, "both") ||
           g_str_equal(self->plan->engine, engine_names[kind]);
}

#define SUM_OVER_JOBS(self, field) sum_over_jobs(self, offsetof(job_memory, field))

static inline uint64_t sum_over_jobs(const campaign *self, size_t offset) {
    uint64_t sum = 0;
    FOR_EACH (const job, each, self->jobs)
        sum += *(volatile uint64_t *)(void *)((char *)each->memory + offset);
    return sum;
}

/* seeds.c: the working corpus, the records and the seeds. */
void keep_board(campaign *self, sequence calls);
const records *highest_records(const campaign *self, int goal); /* It is NULL if no job has one. */
char *record_name(const shark_board *board);
void save_records(campaign *self);
void load_records(campaign *self);
void write_seeds(campaign *self);

/* engines.c */
bool engine_is_usable(const campaign *self, engine_kind kind, GError **error);
char *log_name(engine_kind kind, int job_index);
void engine_start(campaign *self, job *next);
void engine_stop(campaign *self, job *running); /* It saves the log too. */

/* findings.c: takes a failure over, triages it, and saves the finding unless that bug has one. */
void record_failure(campaign *self, finding *seen, const char *found_by, subject *tested,
                    triage_options options);

/* crashes.c: reads what a job was doing when it ended, or when its watchdog gave that verdict.
 * Returns whether the core had failed. */
bool examine_job(campaign *self, job *ended, outcome_kind verdict);
void collect_engine_output(campaign *self); /* It may be that of a run that was killed. */

/* earlier.c: the findings of earlier runs. Those that pass join the boards to replay. */
void replay_findings(campaign *self);
void report_earlier_findings(campaign *self);

/* replays.c: what is asked of the probes, before the engines and after them. */
void replay_corpora(campaign *self);
void replay_on_shipping_builds(campaign *self);

/* new_finds.c: when the campaign found something new. */
void count_new_finds(campaign *self);
double seconds_since_new_find(const campaign *self);
void report_new_finds(campaign *self);

/* limits.c: the core's arrays, rings and narrow types that are nearest to running out. */
const char *nearest_limit(const campaign *self); /* It is a clause for the progress line, or "". */
void report_limits(campaign *self);

/* supervise.c: runs the jobs under each engine in turn, and returns with all of them ended. */
void supervise(campaign *self);

/* coverage.c: what a clean run does not cover. */
void report_line_coverage(campaign *self);
void report_shared_state(campaign *self);

/* summary.c */
exit_status campaign_summarize(campaign *self, exit_status status);

#endif
