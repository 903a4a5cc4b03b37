/* The one path from a failure of any subject to a confirmed, shrunk and explained finding. */
#ifndef SHARK_SETTLE_H
#define SHARK_SETTLE_H

#include "game/measures.h"
#include "mistakes/mistakes.h"
#include "store/boards.h"
#include "subject/subject.h"

typedef enum {
    UNCONFIRMED, /* not settled, or cut short by Ctrl-C */
    CONFIRMED,
    FLAKY,
    NOT_REPEATED
} certainty;

typedef enum {
    FACT_SIDE = MEASURE_COUNT,
    FACT_NO_MEAL,
    FACT_TOP_ROW,
    FACT_LEFT_COLUMN,
    FACTS
} board_fact; /* after the measures */

/* A fact that is at least `least` on every board that failed, and on hardly any that passed. */
typedef struct {
    int fact, least;
    guint failing, passing, passing_with_it;
} hint;

enum { MOST_HINTS = 3 };

typedef struct {
    outcome seen;
    GArray *steps, *original; /* of step */
    certainty certainty;
    guint64 failures, runs; /* of a flaky one */
    bool cut_short;         /* shrinking ran out of time */
    bool finite;            /* too slow, though smaller boards of its kind do finish */
    bool needs_leftovers;   /* it passes if the cells past the board are 0 */
    bool needs_seed;
    variant mistake;
    hint hints[MOST_HINTS];
    int hint_count;

    /* Of the subject, which need not outlive this. */
    bool is_core;
    allowance allowed;
    const char *build;
    char *words_before, *words_after;

    /* For whoever reports it to set. */
    const char *found_by;
    double found_after; /* seconds */
    char *remark;       /* whole lines */
    char *path;         /* of the file that its command names */
} finding;

/* `seen` is what happened on `calls`, in a run of the subject or in an engine. */
finding *finding_new(const subject *tested, sequence calls, const outcome *seen);
void finding_free(finding *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(finding, finding_free)

static inline sequence finding_calls(const finding *self) {
    return sequence_in(self->steps);
}

static inline const shark_board *finding_board(const finding *self) {
    return &last_step(finding_calls(self))->board;
}

/* Confirms, shrinks and explains. Time running out under a short limit is only a suspicion, which
 * ends as NOT_REPEATED if it is wrong. */
void settle(subject *tested, finding *found);

/* The stages, for this folder and its tests. */
void confirm(subject *tested, finding *found);
void minimize(subject *tested, finding *found, bool briefly);
void name_mistake(subject *tested, finding *found);
void find_hints(const evidence *seen, finding *found);

/* Runs the calls afresh under the full limit. If they fail, they become the finding's. With
 * `alike`, only as the same bug. */
bool adopt_if_failing(subject *tested, finding *found, sequence calls, bool alike);

/* Sets `failures` and `runs` by repeating the last board, and makes that the finding's calls. */
void measure_flakiness(subject *tested, finding *found);

/* Smaller boards that are not derived from the failing one, for when no mistake is named. */
void minimize_afresh(subject *tested, finding *found);

#endif
