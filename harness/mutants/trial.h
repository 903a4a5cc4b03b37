/* Testing one mutant, as `repro` would and then as a campaign would. */
#ifndef SHARK_TRIAL_H
#define SHARK_TRIAL_H

#include "mutants/mutant.h"
#include "mutants/mutants.h"

typedef enum { UNTRIED, INVALID, KILLED, KILLED_BY_CAMPAIGN, SURVIVED, FATES } fate;

typedef struct {
    mutant change;
    fate fate;
    char *killer;  /* the path of a campaign's finding */
    char *problem; /* why it is UNTRIED, unless that was Ctrl-C */
} tried_mutant;

typedef struct {
    const mutants_plan *plan;
    GPtrArray *corpus, *files;
    double set_up_seconds; /* that a mutant gets, by what the unchanged core needed; or 0 */
} trial;

/* Replays the corpus on the core as it is, and sets `set_up_seconds`. Returns KILLED, SURVIVED or
 * UNTRIED. */
fate try_original(trial *self, GError **error);

/* Sets the fate of a tried_mutant in a trial. Any number of threads may do this at once. */
void try_mutant(gpointer next, gpointer in_trial);

#endif
