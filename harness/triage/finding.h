/* A failure, and all that triage has learned of it. */
#ifndef SHARK_FINDING_H
#define SHARK_FINDING_H

#include "mistakes/broken_rule.h"
#include "store/boards.h"
#include "subject/subject.h"

typedef enum {
    UNCONFIRMED, /* triage was cut short by Ctrl-C */
    CONFIRMED,
    FLAKY,
    NOT_REPEATED,
    WARM_ONLY /* it repeats in a warm runner, at the same run each time, and never afresh */
} certainty;

/* The failing board with one cell changed, which passes. */
typedef struct {
    bool found;
    int cell;
    uint8_t content;
} passing_neighbour;

typedef struct {
    outcome failure;
    sequence calls, original; /* both end with the board that fails */
    certainty certainty;
    guint64 failures, runs; /* of a flaky one */
    bool always_fails;      /* though in different ways */
    bool unexplained;       /* naming its mistake or its rule ran out of time */
    bool cut_short;         /* shrinking ran out of time */
    bool finite;            /* out of time or memory, though smaller boards of its kind do finish */
    bool needs_leftovers;   /* it passes if the cells past the board are 0 */
    bool needs_seed;
    variant mistake;
    rule_verdict rule;
    passing_neighbour neighbour;

    /* Of the subject, which need not outlive this. */
    const subject_kind *kind;
    run_limits limits;
    build_kind build;
    const char *build_title;
    char *words_before, *words_after;

    /* For whoever reports it to set. */
    const char *found_by;
    double found_after;    /* seconds */
    char *remark, *origin; /* whole lines */
    char *path;            /* of the file that its command names */
} finding;

/* A failure on `calls` just as it happened, for a command that was asked to run those very boards.
 * Any other goes through triage.h. */
finding *finding_new(const subject *tested, sequence calls, const outcome *failure);
void finding_free(finding *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(finding, finding_free)

static inline const shark_board *finding_board(const finding *self) {
    return &self->calls.last->board;
}

/* The first of a list of findings that is known to be the same bug as this one, or NULL. */
const finding *find_same_bug(const GPtrArray *findings, const finding *found);

#endif
