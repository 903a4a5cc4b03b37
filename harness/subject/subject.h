/* Whatever is under test answers one question: given these boards, what happened?
 *
 * A subject is one build of a core (cores/) or of someone's program (programs/). Replaying,
 * confirming, shrinking and reporting are written once against this interface, and the harness
 * never calls a core itself. crash.h reads how a subject's process ended, for both kinds. */
#ifndef SHARK_SUBJECT_H
#define SHARK_SUBJECT_H

#include "build/compile.h"
#include "store/sequence.h"
#include "subject/outcome.h"

typedef struct {
    double seconds;          /* of CPU time for one board */
    double shortest_seconds; /* a limit under this would catch start-up, not slowness */
    size_t memory_mb;
    double set_up_seconds; /* for work that a process does once; or 0 if that gets no more */
    size_t stack_mb;       /* of a core; or 0 */
} run_limits;

/* All zero asks for the full limits, as quickly as the subject can answer. */
typedef struct {
    double seconds;   /* a shorter limit for each board */
    double deadline;  /* by now(); past it the run is UNFINISHED */
    bool fresh;       /* in a process that has run no other board */
    bool new_runner;  /* warm, but with none of the earlier runs behind it */
    bool thorough;    /* the reference checks even an answer that the fast player shares */
    bool zero_unused; /* a core gets 0, not leftovers, in the cells past its board */
    bool tolerant;    /* a core goes on past wrong answers to a board that is repeated */
    uint32_t seed;    /* for a language that hashes differently in each process */
} run_options;

typedef struct subject subject;

/* All that differs between a core and a program. */
typedef struct {
    /* Stops at the first failure. `result` starts zeroed, but for `full_time`. */
    void (*run)(subject *self, sequence calls, const run_options *options, outcome *result);
    void (*close)(subject *self);

    /* For triage. */
    bool keeps_state;  /* all of a sequence goes to one process, so earlier boards may matter */
    bool runs_quickly; /* in microseconds, so that thousands of runs cost nothing */

    /* For reports. */
    const char *noun, *owner;   /* "core" and "The core's", or "program" and "Your" */
    const char *errors_heading; /* above an excerpt of its standard error */
    const char *wrong_answer_name, *too_slow_name;
    const char *verb;      /* of the command that runs it again */
    bool tells_right_game; /* its author may not know the rules well */
    bool has_debugger;     /* it can be located, and its command takes --gdb and - */
    char *(*headline)(const outcome *result, const run_limits *limits, bool of_one_board);
} subject_kind;

typedef struct {
    shark_board board;
    outcome_kind kind;
    int got;
} observation;

/* What a subject has done on single boards. Subjects on several threads may share one. */
typedef struct {
    GMutex lock;
    GArray *observations;
    guint passes, failures;
    double quickest_pass; /* in seconds on the wall, or 0 */
} run_history;

struct subject {
    const subject_kind *kind;
    run_limits limits;
    build_kind build;
    const char *build_title; /* for a build other than the usual one, or NULL */
    bool takes_seed;
    /* The shell words around a board's path, after the verb. Those before start with a space. */
    const char *words_before, *words_after;
    run_history *history; /* a reference, as from history_new */
};

run_history *history_new(void);
run_history *history_share(run_history *self);
void history_forget(run_history *self);
void history_release(run_history *self);

void subject_run(subject *self, sequence calls, run_options options, outcome *result);
void subject_free(subject *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(subject, subject_free)

/* A few times what the subject needs for an easy board: enough to tell a likely hang. */
double subject_short_limit(const subject *self);

/* Whether there is a verdict. If the subject could not be run, that is the error. */
bool has_verdict(const outcome *result, GError **error);

/* For kinds of subject: an outcome with no verdict, UNRUNNABLE if there is a `problem`. */
void leave_unjudged(outcome *result, const GError *problem);

#endif
