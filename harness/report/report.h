/* A finding in words, for the screen, its file and the summaries. Strings are the caller's. */
#ifndef SHARK_REPORT_H
#define SHARK_REPORT_H

#include "settle/settle.h"

/* One word that is safe in a file name, such as "mismatch". */
const char *kind_of(const finding *found);

/* The kind and the boards' name, so the same finding is always the same file. */
char *finding_name(const finding *found);

char *headline_of(const finding *found);

/* details.c: appends the evidence and the explanation, as whole lines. */
void append_details(GString *out, const finding *found);

/* The subject's game beside the right one, where that is known. */
bool games_of(const finding *found, comparison *games);

/* The command that fails again on `path`. */
char *command_of(const finding *found, const char *path);

/* All of it. It ends with commands if the finding has a path. */
char *report_of(const finding *found);

#endif
