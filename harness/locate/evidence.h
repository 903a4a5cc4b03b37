/* What the parts of `locate` share. Private to this folder. */
#ifndef SHARK_EVIDENCE_H
#define SHARK_EVIDENCE_H

#include "corpus/replay.h"
#include "locate/locate.h"
#include "mutants/mutant.h"
#include "report/json.h"

/* What the core's own numbers, or a crash, say of one line. */
typedef struct {
    double suspicion; /* from 0 to 1: how well something there tells failing boards from others */
    char *remark;     /* of a limit that is passed there, or of a crash; or NULL */
} clue;

/* That of a line which runs on every board. A line with no site, such as a declaration, gets it. */
#define USUAL_SUSPICION M_SQRT1_2

typedef struct {
    mutant change;
    double priority;
    bool is_tried;
    guint mended, failing_tried; /* boards */
    guint broken, passing_tried;
    double slowdown; /* on the passing boards, if it breaks none */
} mend;

typedef struct {
    const locate_plan *plan;
    GPtrArray *files; /* of the core */
    finding *found;   /* on the first board that fails */

    core_choice choice; /* with which changes are built; it owns its flags */
    build_kind build;
    double run_seconds; /* for one board */

    GPtrArray *failing, *passing; /* of board_file */
    GHashTable *clues;            /* by "FILE:LINE" */
    GArray *mends;
    double deadline;
    double passing_seconds; /* that the unchanged core takes over `passing` */
} evidence;

/* neighbours.c: chooses the build, and fills `failing` and `passing` from the boards that were
 * given. */
bool gather_boards(evidence *self, const GPtrArray *given, const char *cache, GError **error);
subject *probe_for(const evidence *self, const changed_core *changed, GError **error);

/* clues.c */
void gather_clues(evidence *self);
const clue *clue_at(const evidence *self, const char *file, int line); /* or NULL */

/* mends.c */
void try_mends(evidence *self);

/* ranking.c: appends at most five suspects to the lines, and returns them for the summary. */
json_t *rank_lines(const evidence *self, GString *lines);

#endif
