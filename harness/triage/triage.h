/* Triage is the path from a failure to a finding. A hunt takes the same steps, and some more.
 *
 * What an engine or a warm runner saw may need earlier boards, may be chance, or may be no fault of
 * the subject's. So it is first made to happen again in a fresh process (confirm.c), and then
 * shrunk without slipping to another bug (minimize.c). */
#ifndef SHARK_TRIAGE_H
#define SHARK_TRIAGE_H

#include "shrink/shrink.h"
#include "subject/subject.h"

typedef enum {
    UNCONFIRMED, /* Ctrl-C cut triage short. */
    CONFIRMED,
    FLAKY,
    NOT_REPEATED,
    WARM_ONLY /* It repeats in a warm runner, at the same run each time, and never afresh. */
} certainty;

/* The failing board passes if this cell has that content. */
typedef struct {
    bool found;
    int cell;
    uint8_t content;
} passing_neighbour;

/* A program's moves are not seen, so the judge works out from its totals what went wrong. */
typedef struct {
    const char *mistake, *rule, *paragraphs; /* Each is NULL if it is not known. */
    const char *doubt; /* It says why the failure is not confirmed; or it is NULL. */
    bool has_games;    /* The outcome's `games` has the game that fits the total. */
    int wrong_meal;    /* It is counted from 1, and is 0 if it is not known. */
    const char *blame; /* Unless it is NULL, it says what `blamed_cell` did. */
    spot blamed_cell;
} explanation;

/* A finding is a failure, and all that triage has learned of it. */
typedef struct {
    outcome failure;
    sequence calls, original; /* Both end with the board that fails. */
    subject tested;           /* This copy describes the subject, and cannot be run. */

    certainty certainty;
    guint64 failures, runs; /* They give the rate of a flaky one. */
    bool always_fails;      /* It does, though in different ways. */
    bool cut_short;         /* Shrinking ran out of time. */
    bool finite;            /* It is out of time or memory, though smaller boards do finish. */
    bool needs_garbage;     /* It passes if the cells past the board are 0. */
    bool needs_seed;
    passing_neighbour neighbour;
    explanation why;

    /* Whoever reports it sets these. Its command names the file at `path`. */
    const char *found_by, *remark, *origin, *path;
    double found_after;
    bool is_carried_over; /* It passes now, but the very same core has failed on it. */
    /* These words say which of a core's numbers passed its limit, and at what FILE:LINE. */
    const char *overrun, *overrun_place;
} finding;

#define finding_board(found) (&(found)->calls.last->board)

/* ---- triage.c */

/* All zero does everything. */
typedef struct {
    bool already_shrunk;
    subject *other_build;   /* Unless it is NULL, the failure may show on this one instead. */
    const GPtrArray *known; /* Triage stops as soon as it is clear that this is one of these. */
} triage_options;

/* `failure` is what happened on `calls`, in a run of the subject or elsewhere. Time running out
 * under a short limit is only a suspicion, which ends as NOT_REPEATED if it is wrong. */
finding *triage(subject *tested, sequence calls, const outcome *failure, triage_options options);

/* ---- finding.c */

/* Takes a failure just as it happened, for a command that was asked to run those very boards. */
finding *finding_new(const subject *tested, sequence calls, const outcome *failure);
void finding_free(finding *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(finding, finding_free)

void finding_set(finding *self, const subject *tested, sequence calls, const outcome *failure);

/* Returns the first of a list of findings that is known to be the same bug as this one, or NULL. */
const finding *find_same_bug(const GPtrArray *findings, const finding *found);

/* Returns whether it is one board that fails every time, through the subject's own fault. */
bool is_steady_on_one_board(const finding *found);

/* Runs the calls afresh under the full limit. If they fail as wanted, they become the finding's. */
typedef enum { ANY_FAILURE, SAME_BUG } wanted_failure;
bool adopt_if_failing(subject *tested, finding *found, sequence calls, wanted_failure wanted);

/* ---- confirm.c */

/* A doubtful failure is rerun this often afresh, and its board is repeated this often in one
 * process. */
enum { MANY_RERUNS = 20, REPEATS_TO_TRY = 70000 };

/* Makes the failure happen again in a fresh process of one of these builds, which end with NULL.
 * Returns that build, or NULL. */
subject *reproduce(subject *const candidates[], finding *found);

/* Sets the certainty, by running it some more. */
void confirm(subject *tested, finding *found, bool reproduced);

/* Sets `failures` and `runs` by fresh runs, of which those count that fail just as the finding
 * did. */
void rerun(subject *tested, finding *found, guint64 runs);

/* Sets `failures` and `runs` by repeating the last board, and makes that the finding's calls. */
void measure_flakiness(subject *tested, finding *found);

/* ---- minimize.c */

void minimize(subject *tested, finding *found, bool briefly);

/* Returns a smaller board that breaks a short limit. It may yet keep to the full one. */
shark_board shrink_runaway(subject *tested, finding *found);

/* The finding stays confirmed only if it breaks the full limit in a fresh process. */
void confirm_runaway(subject *tested, finding *found);

/* Tries new boards that are smaller. Unless `filter` is NULL, only those that it accepts are run.
 * Returns whether one failed too. */
typedef bool board_filter(const shark_board *board, void *context);
bool try_smaller_boards(subject *tested, finding *found, measure lead, board_filter *filter,
                        void *context);

/* ---- neighbour.c */

void find_passing_neighbour(subject *tested, finding *found);

#endif
