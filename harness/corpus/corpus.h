/* This folder replays stored boards on a core, and decides which of them are worth keeping. A board
 * is never dropped for lack of evidence, nor in silence if the core fails on it. */
#ifndef SHARK_CORPUS_H
#define SHARK_CORPUS_H

#include "report/report.h"

/* ---- replay.c */

/* Asks each build in turn about one file, and holds it against its stored answer. Returns the first
 * failure as it happened; or NULL, with an error if there is no verdict. `seconds` is a shorter
 * limit, or 0. */
finding *replay_on_builds(const GPtrArray *subjects, const board_file *file, double seconds,
                          GError **error);

/* Returns the first failure among the plan's files, which are NULL if they could not be loaded. If
 * all pass, it says that there is nothing to do. */
finding *first_failure(const run_plan *plan, GPtrArray *files, const char *purpose, GError **error);

/* A replay gives many boards to each process. Set the first four, and leave the rest zero. */
typedef struct {
    subject *tested;
    const GPtrArray *files;
    double seconds;    /* It is a shorter limit, or 0. */
    GPtrArray *passed; /* Unless it is NULL, it gets the files that pass. */
    guint done;
    const board_file *last; /* It is the file that ran last. */
} replay;

/* Goes on to the next failure, and returns it as it happened. Returns NULL after the last file, or
 * with an error at one that has no verdict. */
finding *next_failure(replay *self, GError **error);

/* Where the harness's own solvers disagree, remarks on which of them these files' answers side
 * with. */
void weigh_stored_answers(finding *found, const GPtrArray *files);

/* ---- selection.c: keeps few boards that between them have every feature, edge and record. */

typedef struct {
    const board_file *file;
    bool is_optional; /* It is kept only if it adds something. */
    bool is_kept;
    GArray *features;
} candidate;

typedef struct selection selection;
selection *selection_new(void);

/* Add the simplest boards first, since the later of two equal ones goes. */
candidate *selection_add(selection *self, const board_file *file, bool is_optional);

/* Adds what the core did on the last board. `readings` may be NULL. */
void selection_add_run(selection *self, const uint8_t edges[PROBE_EDGES],
                       const site_readings *readings);

/* From here on, a board is kept for one of the core's own numbers only if it takes that well past
 * the boards so far. Any campaign raises some of them a little. */
void selection_raise_the_bar(selection *self);

/* Decides which to keep, and lists all the candidates. */
GPtrArray *selection_finish(selection *self);

/* ---- add.c: refuses a board on which the reference and the fast solver disagree. */
bool has_agreed_answer(const board_file *file, GError **error);

/* ---- These are the commands. */

exit_status repro_run(const run_plan *plan, GError **error);
exit_status shrink_run(const run_plan *plan, GError **error);
exit_status debugger_run(const run_plan *plan, GError **error);

typedef exit_status corpus_action(const char *corpus, const run_plan *plan, GError **error);
corpus_action corpus_add, corpus_merge, corpus_prune, corpus_refresh, corpus_stats;

#endif
