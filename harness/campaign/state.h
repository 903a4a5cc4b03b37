/* What the parts of a running campaign share. Private to this folder. Each part calls only those
 * that are listed above it. */
#ifndef SHARK_CAMPAIGN_STATE_H
#define SHARK_CAMPAIGN_STATE_H

#include "campaign/campaign.h"
#include "cores/probe.h"
#include "driver/shared.h"
#include "os/watchdog.h"
#include "report/workspace.h"

extern const char *const engine_titles[ENGINE_KINDS];

typedef struct {
    engine_kind kind;
    char *name;
    int starts;
    char *folder; /* where its engine keeps its queue and its artifacts */
    child *process;
    job_memory *memory;
    watchdog clocks[JOB_PROCESSES];
    double cpu_seconds[JOB_PROCESSES]; /* at the last look */
    uint64_t last_boards;              /* and when that count last changed */
    double last_progress;
} job;

/* A point of the plot. */
typedef struct {
    double seconds;
    uint64_t finds;
} find_count;

typedef struct {
    const campaign_plan *plan;
    core *tested;
    workspace *space;
    GPtrArray *subjects; /* the usual build's probe, and then those that ship */
    subject *probe;      /* the first of them */
    char *engines[ENGINE_KINDS];
    char *searchers[JOB_PROCESSES]; /* or NULL for a role that is not filled */
    char *kept_folder, *state_folder, *records_folder;

    GHashTable *kept;  /* the file names in the working corpus */
    GPtrArray *files;  /* every board loaded */
    GPtrArray *passed; /* those of them that the core passes */
    guint replayed;
    guint shipped;         /* how many of `passed` the shipping builds have had */
    uint64_t probe_boards; /* given to the core in the counter-wrapping runs */
    double started;        /* but for the time spent on building */

    /* A call is at first suspected of hanging at twice the limit, which is far quicker than waiting
     * for work that may be done once. This is set once a core has shown such work. */
    bool patient;

    shared_memory *memory;
    job *jobs;
    int job_count;
    GArray *finds;                   /* of find_count, one for each rise */
    double fuzz_start, fuzz_seconds; /* from when the engines started */

    GError *problem; /* the first reason why silence proves nothing */
} campaign;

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

static inline double first_call_seconds(const campaign *self) {
    const run_limits *limits = &self->probe->limits;
    return self->patient ? limits->set_up_seconds : 2 * limits->seconds;
}

static inline build_kind build_of_role(const campaign *self, process_role role) {
    static const build_kind others[JOB_PROCESSES] = {[INSTRUMENTED_SEARCHER] = BUILD_INSTRUMENTED,
                                                     [GCC_SEARCHER] = BUILD_GCC,
                                                     [CLANG_SEARCHER] = BUILD_CLANG};
    return role <= SANITIZED_SEARCHER ? usual_build(self->tested) : others[role];
}

/* working_corpus.c */
void keep_board(campaign *self, sequence calls);
void keep_game_records(campaign *self);   /* from the running jobs */
void save_number_records(campaign *self); /* to records/ */
void load_number_records(campaign *self, GPtrArray *out);
void write_seeds(campaign *self);

/* engine.c */
bool engine_is_usable(const campaign *self, engine_kind kind, GError **error);
bool build_engines(campaign *self, GError **error); /* and the searchers */
bool engine_start(campaign *self, job *next, GError **error);
void engine_save_log(const campaign *self, const job *running);
void engine_load(campaign *self, engine_kind kind, const char *folder, GPtrArray *out);

/* findings.c: triages and publishes a failure, unless that bug has a finding already. `other_build`
 * may be NULL. */
typedef struct {
    subject *tested, *other_build;
    const char *found_by;
    bool already_shrunk;
    const char *path; /* of a file that is itself at fault; or NULL */
} sighting;
void report_failure(campaign *self, sighting where, sequence calls, const outcome *failure);

/* failures.c: what a job that has ended was doing. Returns whether the core had failed. */
bool examine_job(campaign *self, job *ended, process_role over_limit, exceeded_limit which);
void collect_engine_output(campaign *self); /* of this run, or of one that was killed */

/* replays.c: what is asked of the probes, before the engines and after them. */
void replay_corpora(campaign *self, GPtrArray *seeds);
void replay_on_shipping_builds(campaign *self);
void wrap_counters(campaign *self);

/* finds.c: when the campaign found something new. */
void count_finds(campaign *self);
double seconds_since_find(const campaign *self);
void report_finds(campaign *self);

/* supervise.c: returns with every engine ended. */
void supervise(campaign *self);

/* gaps.c: what a clean run does not cover. */
void report_line_coverage(campaign *self);
void report_shared_state(campaign *self);

/* summary.c */
exit_status campaign_summarize(campaign *self, exit_status status);

#endif
