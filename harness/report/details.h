/* The body of a report: the evidence and the explanation. */
#ifndef SHARK_DETAILS_H
#define SHARK_DETAILS_H

#include "triage/finding.h"

/* Each paragraph ends with an empty line. */
void append_details(GString *out, const finding *found);

#endif
