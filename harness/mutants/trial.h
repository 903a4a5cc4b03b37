/* Building and testing one mutant. */
#ifndef SHARK_TRIAL_H
#define SHARK_TRIAL_H

#include "mutants/changes.h"
#include "mutants/mutants.h"

typedef enum { UNTRIED, INVALID, KILLED, KILLED_BY_CAMPAIGN, SURVIVED, FATES } fate;

typedef struct {
    const char *path, *code; /* of the file that it changes */
    change edit;
    fate fate;
    char *killer;  /* the path of a campaign's finding */
    char *problem; /* why it is UNTRIED, unless that was Ctrl-C */
} mutant;

typedef struct {
    const mutants_plan *plan;
    GPtrArray *corpus;
    double set_up_seconds; /* that a mutant gets, by what the unchanged core needed; or 0 */
} trial;

/* Replays the corpus on the core as it is, and sets `set_up_seconds`. Returns KILLED, SURVIVED or
 * UNTRIED. */
fate try_original(trial *self, core *original, GError **error);

/* Sets its fate. Any number of threads may do this at once. */
void try_mutant(const trial *self, mutant *next);

#endif
