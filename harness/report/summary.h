/* summary.json and summary.md, which a run writes as it ends. */
#ifndef SHARK_SUMMARY_H
#define SHARK_SUMMARY_H

#include "report/workspace.h"

/* Writes both, and then prints `last_words` unless that is NULL. An error that is set already is
 * why nothing was proved. Returns the run's exit status, which the summaries always agree with. */
exit_status summarize(const workspace *self, exit_status status, const char *last_words,
                      GError **error);

/* For a run that could not start: replaces any summary that an earlier run left in `out`. */
void void_summary(const char *out, const char *name, const GError *problem);

/* "leg 250, layer 72", and so on. */
char *headline_records(const records *best);

/* The same in words, for someone who has not met those names. */
char *records_in_words(const records *best);

/* Any bytes as a JSON string, and a list of them that ends with NULL. */
json_t *json_text(const char *bytes);
json_t *json_texts(char *const list[]);

bool write_json(const char *path, const json_t *value, GError **error);

#endif
