/* A finding in words, for the screen, its file and the summaries.
 *
 * This folder makes all that people read, from outcomes and findings; no decision reads it back.
 * picture.h draws a game, and workspace.h and summary.h keep the --out folder. Strings are the
 * caller's to free. */
#ifndef SHARK_REPORT_H
#define SHARK_REPORT_H

#include "triage/finding.h"

/* One word that is safe in a file name, such as "mismatch". */
const char *kind_of(const finding *found);

/* The kind and the boards' name, so the same finding is always the same file. */
char *finding_name(const finding *found);

char *headline_of(const finding *found);

/* The command that fails again on `path`. */
char *command_of(const finding *found, const char *path);

/* All of it. It ends with commands if the finding has a path. */
char *report_of(const finding *found);

/* Under GitHub Actions, prints the command that puts a crash on its line of the source. */
void annotate(const finding *found);

#endif
