/* The fault benchmark's trials, shared by its tables and its plot. */
#ifndef SHARK_BENCH_FAULTS_H
#define SHARK_BENCH_FAULTS_H

#include "os/console.h"

typedef enum {
    GUIDED_LIBFUZZER,
    GUIDED_AFL,
    PLAIN_LIBFUZZER,
    UNIFORM,
    PLOTTED,           /* those before have one process and an empty corpus */
    MILLION = PLOTTED, /* uniform boards, by count */
    CAMPAIGN,          /* both engines, and the committed corpus */
    HUNT,              /* the solver as a program, on two jobs */
    SEARCHES
} search_kind;

extern const char *const search_titles[SEARCHES];

typedef struct {
    char **fault; /* its row of the catalogue */
    search_kind search;
    int seed;
    double budget;  /* seconds, or for MILLION boards */
    double seconds; /* that it took, or INFINITY for a miss */
} trial;

enum { NAME, SOLVER, KIND, SET };

/* Runs them, that many at once. The paths are those of the checkout and of its build folder. */
bool run_trials(trial trials[], guint count, int jobs, const char *root, const char *build);

/* For each plotted search, the share of trials that have found their fault against time. */
char *plot_trials(const trial trials[], guint count, double budget);

#endif
