/* Whatever is under test answers one question: given these boards on these terms, what happened? */
#ifndef SHARK_SUBJECT_H
#define SHARK_SUBJECT_H

#include "os/text.h"
#include "outcome.h"
#include "sequence.h"

enum { OUTPUT_LIMIT_MB = 32 };

typedef struct {
    double seconds;          /* of CPU time for one board */
    double shortest_seconds; /* a limit under this would catch start-up, not slowness */
    size_t memory_mb;
} allowance;

/* All zero asks for the full limit, as quickly as the subject can answer. */
typedef struct {
    double seconds;   /* a shorter limit for each board */
    double deadline;  /* by now(); past it the run is UNFINISHED */
    bool fresh;       /* no warm runner */
    bool thorough;    /* the reference checks even an answer that the fast player shares */
    bool zero_unused; /* a core gets 0, not leftovers, in the cells past its board */
    bool tolerant;    /* a core goes on past wrong answers to a board that is repeated */
    uint32_t seed;    /* for a language that hashes differently in each process */
} terms;

/* What a subject has said of single boards. Subjects on several threads may share one. */
typedef struct {
    GMutex lock;
    GArray *observations;
    guint passes, failures;
    double quickest_pass; /* in seconds on the wall, or 0 */
} evidence;

typedef struct {
    shark_board board;
    outcome_kind kind;
    int got;
} observation;

typedef struct subject subject;
struct subject {
    /* Stops at the first failure. `result` starts zeroed. */
    void (*ask)(subject *self, sequence calls, const terms *asked, outcome *result);
    void (*close)(subject *self);

    allowance allowed;
    bool is_core;      /* all of a sequence goes to one process, which may keep state */
    bool warm_is_fork; /* so no run can spoil a later one */
    bool takes_seed;
    const char *build; /* names a build other than the usual one, or is NULL */
    /* The shell words around a board's path in the command that asks again. */
    const char *words_before, *words_after;
    evidence *seen; /* a reference, as from evidence_new */
};

evidence *evidence_new(void);
evidence *evidence_share(evidence *self);
void evidence_release(evidence *self);

void subject_ask(subject *self, sequence calls, terms asked, outcome *result);
void subject_free(subject *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(subject, subject_free)

/* A few times what the subject needs for an easy board: enough to tell a likely hang. */
double subject_short_limit(const subject *self);

/* Whether there is a verdict. If the subject could not be run, that is the error. */
bool has_verdict(const outcome *result, GError **error);

/* For kinds of subject: an outcome with no verdict, UNRUNNABLE if there is a `problem`. */
void leave_unjudged(outcome *result, const GError *problem);

#endif
