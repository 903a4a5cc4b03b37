/* The fault benchmark's results, shared by its table and its plot. */
#ifndef SHARK_BENCH_FAULTS_H
#define SHARK_BENCH_FAULTS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { GUIDED_LIBFUZZER, GUIDED_AFL, PLAIN_LIBFUZZER, UNIFORM, STRATEGIES } strategy;
enum { MOST_TRIALS = 25 };

extern const char *const strategy_titles[STRATEGIES];

typedef struct {
    bool found;
    double cpu_seconds, executions;
} trial_result;

typedef struct {
    char name[64];
    trial_result trials[STRATEGIES][MOST_TRIALS];
    trial_result million; /* uniform boards, without a time limit */
} fault_results;

/* Draws, for each strategy, the share of trials that have found their fault against CPU time. */
void plot_faults(const char *path, const fault_results faults[], size_t count, int trials,
                 double budget);

#endif
