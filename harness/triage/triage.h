/* Triage: the one path from a failure of any subject to a finding.
 *
 * What an engine or a warm runner saw may need earlier boards, may be chance, or may be no fault of
 * the subject's. So it is first made to happen again in a fresh process (confirm.c), then shrunk
 * without slipping to another bug (minimize.c), and then explained (explain.c). */
#ifndef SHARK_TRIAGE_H
#define SHARK_TRIAGE_H

#include "triage/finding.h"

/* All zero does everything. */
typedef struct {
    bool already_shrunk;
    bool unexplained;       /* nobody will read its mistake or its rule */
    subject *other_build;   /* on which it may fail instead; or NULL */
    const GPtrArray *known; /* findings; triage stops as soon as it is clear that this is one */
} triage_options;

/* `failure` is what happened on `calls`, in a run of the subject or elsewhere. Time running out
 * under a short limit is only a suspicion, which ends as NOT_REPEATED if it is wrong. */
finding *triage(subject *tested, sequence calls, const outcome *failure, triage_options options);

#endif
