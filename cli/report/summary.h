/* summary.json and summary.md, for campaigns and hunts. */
#ifndef SHARK_SUMMARY_H
#define SHARK_SUMMARY_H

#include "game/records.h"
#include "report/finding.h"

#include <jansson.h>

typedef struct {
    const char *command; /* "fuzz" or "hunt" */
    int status;          /* the exit status */
    uint64_t seed;
    uint64_t executions;
    double seconds;
    const records *best;
    const finding_list *findings;
    const char *error; /* why the status is EXIT_UNTESTED, or NULL */
    json_t *extra;     /* more keys for summary.json, or NULL; this takes it over */
} summary;

/* "leg 250, layer 71, ..." */
text headline_records(const records *best);

/* A JSON string from any bytes. */
json_t *json_text(const char *string);

/* Removes an earlier run's summaries, so that a run that is killed leaves no green one. */
void summary_clear(const char *out);

/* Also appends the Markdown to the file that GITHUB_STEP_SUMMARY names. */
void summary_write(const char *out, const summary *run);

#endif
