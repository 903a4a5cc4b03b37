/* Tries the core on one board, in a child under a campaign's sanitizers. */
#ifndef SHARK_TRIAL_H
#define SHARK_TRIAL_H

#include "boards.h"
#include "report/finding.h"
#include "system/runner.h"
#include "target/probe.h"

typedef struct {
    const char *sanitizer;
    runner quiet;   /* names no source lines, which takes a hundred times longer than a run */
    runner verbose; /* for reports */
} core_probe;

typedef struct {
    const char *kind; /* NULL if the core passed, or Ctrl-C cut the run short */
    char cause[64];   /* two failures are the same if this is */
    bool compared;    /* the core returned, and the next two fields are set */
    comparison outcome;
    uint8_t edges[PROBE_EDGES];
} trial;

/* NULL means "address". */
core_probe probe_open(const char *sanitizer);
void probe_close(core_probe *probe);

/* Returns whether the core failed. */
bool try_core(core_probe *probe, const shark_board *board, trial *result);

/* The same, but a stored answer that is not the reference's also fails. */
bool try_file(core_probe *probe, const board_file *file, trial *result);

/* Makes the board as simple as it can while it fails with the same cause. */
void shrink_failure(core_probe *probe, shark_board *board, const trial *failure);

/* Runs a failing board once more, for a report with source lines. The caller sets the command. */
finding describe_failure(core_probe *probe, const board_file *file, const trial *failure);

/* "sharkfuzz VERB PATH", with this probe's sanitizer. */
text probe_command(const core_probe *probe, const char *verb, const char *path);

#endif
