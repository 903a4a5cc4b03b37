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

/* The longest leg, the most meals and the largest total. */
char *records_in_words(const records *best);

#endif
