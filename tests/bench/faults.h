/* The fault benchmark: a trial is one search on one planted fault. */
#ifndef SHARK_BENCH_FAULTS_H
#define SHARK_BENCH_FAULTS_H

#include "catalogue.h"
#include "os/os.h"

/* The faults and the plain engines come from the first two. */
typedef struct {
    const char *root, *build;
} bench_paths;

typedef struct trial trial;

typedef struct {
    const char *name;
    /* Builds what it needs in the trial's folder. Returns NULL if it cannot. */
    command *(*prepare)(const trial *next);
    const char *started; /* a pattern for its log, from which it is timed; or NULL for at once */
    const char *found;   /* likewise; or NULL if it ends with a failing status */
    int processors;
    bool untimed;
} search_info;

struct trial {
    const bench_paths *paths;
    char **fault; /* its row of the catalogue */
    const search_info *search;
    const char *checkout; /* the root, or the other version of it that is under test */
    int seed;
    double budget;
    const char *folder;     /* while it runs */
    _Atomic double seconds; /* that it took, INFINITY for a miss, or NAN if it has not run */
};

/* searches.c: returns NULL if there is none of that name. */
const search_info *find_search(const char *name);

/* trials.c: runs as many at once as there are processors for. The trials come seed by seed, and one
 * is left out if most of the seeds have already missed, since its median is then settled. */
bool run_trials(trial trials[], guint trials_a_seed, guint seeds);

#endif
