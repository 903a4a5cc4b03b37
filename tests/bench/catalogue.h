/* The planted faults: the rows of catalogue.tsv in tests/faults/ and in tests/slips/. */
#ifndef SHARK_BENCH_CATALOGUE_H
#define SHARK_BENCH_CATALOGUE_H

#include "os/os.h"

/* The columns. A slip replaces a piece of one line, and any other fault is chosen by a macro. */
enum { NAME, SOLVER, KIND, SET, RIGHT_TEXT, WRONG_TEXT };

/* The rows that match, each split into its columns. */
GPtrArray *read_faults(const char *root, const char *pattern);

/* Writes core.c in that folder: the solver with its fault, and then `more`. Returns the path. */
char *write_faulty(const char *root, char **fault, const char *folder, const char *more);

int line_of_slip(const char *root, char **slip);

#endif
