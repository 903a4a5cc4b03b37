/* Why a finding's answer is wrong, in words: its mistake, its rule, or else a board that passes. */
#ifndef SHARK_EXPLANATION_H
#define SHARK_EXPLANATION_H

#include "triage/finding.h"

/* The subject's game beside the right one: by its trace, its mistake or its rule. Returns false if
 * that is not known. */
bool games_of(const finding *found, comparison *games);

/* The meal, counted from 0, at which it first goes wrong; or -1. */
int first_wrong_meal(const finding *found);

void append_explanation(GString *out, const finding *found);

#endif
