/* What the parts of a running campaign share. Private to this folder. */
#ifndef SHARK_CAMPAIGN_STATE_H
#define SHARK_CAMPAIGN_STATE_H

#include "campaign/campaign.h"
#include "os/watchdog.h"
#include "report/workspace.h"
#include "target/tally.h"

extern const char *const engine_titles[ENGINE_KINDS];

typedef struct {
    engine_kind kind;
    char *name;
    int starts;
    char *folder; /* where its engine keeps its queue and its artifacts */
    child *process;
    job_tally *tally;
    uint64_t earlier_boards; /* those of its processes before this one */
    watchdog watch;
    uint64_t boards_seen; /* and when that last changed */
    double last_progress;
} job;

typedef struct {
    const campaign_plan *plan;
    core *tested;
    workspace *space;
    subject *probe;
    char *targets[ENGINE_KINDS];
    char *kept_folder, *state_folder, *records_folder;

    GHashTable *kept;        /* the file names in the working corpus */
    GPtrArray *files;        /* every board loaded */
    GPtrArray *passed;       /* those of them that the core passes */
    GPtrArray *builds;       /* as from core_subjects */
    guint replayed, shipped; /* the second is how many of `passed` those have had */
    double started;          /* when the core was built */
    uint64_t screened;       /* boards given to the core outside the engines */

    shared_memory *memory;
    job *jobs;
    int job_count;
    GError *problem; /* the first reason why silence proves nothing */
} campaign;

/* Keeps the first problem. */
void campaign_fail(campaign *self, GError *problem);

static inline bool campaign_is_over(const campaign *self) {
    return self->problem || interrupted() ||
           (self->space->findings->len > 0 && !self->plan->keep_going);
}

/* keep.c: the working corpus. */
void campaign_keep(campaign *self, sequence calls);
void campaign_keep_records(campaign *self); /* of the game, from the running jobs */
void campaign_save_peaks(campaign *self);   /* of the core's numbers too */
void campaign_write_seeds(campaign *self);

/* triage.c: from a failure to a finding, unless that bug has one already. */
void campaign_report(campaign *self, subject *tested, sequence calls, const outcome *seen,
                     const char *found_by);
bool campaign_examine_job(campaign *self, job *stopped, breach broke); /* whether the core failed */
void campaign_collect(campaign *self); /* all that engines left, in this run or a killed one */

/* replays.c: what is asked of the probes, before the engines and after them. */
void campaign_replay(campaign *self, GPtrArray *seeds);
void campaign_wrap_counters(campaign *self);
void campaign_replay_shipping(campaign *self);
void campaign_measure_lines(campaign *self);

/* engine.c */
bool engine_find(campaign *self, engine_kind kind, GError **error);
bool engine_start(campaign *self, job *next, GError **error);
void engine_save_log(const campaign *self, const job *running);

/* Adds the inputs in STATE/ENGINE/ * /FOLDER. */
void engine_load(campaign *self, engine_kind kind, const char *folder, GPtrArray *out);

/* supervise.c: returns with every engine ended. */
void campaign_supervise(campaign *self);

/* summary.c */
exit_status campaign_summarize(campaign *self, exit_status status, GError **error);

#endif
