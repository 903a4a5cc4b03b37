/* Chooses the boards that add an edge, a feature, or a record of the game or of the core. */
#ifndef SHARK_SELECTION_H
#define SHARK_SELECTION_H

#include "cores/core_subject.h"
#include "store/boards.h"

typedef enum {
    FIXED,  /* kept anyway */
    LOOSE,  /* kept if it adds something */
    ASIDE,  /* kept anyway, and stands in for no other board */
    CHOSEN, /* what a loose one becomes */
    FAILING /* what any becomes, which is then reported */
} candidate_state;

typedef struct {
    const board_file *file;
    candidate_state state;
} candidate;

/* Every board is run, because the engines' own merges drop a crashing file without a word. Of two
 * that are equal the earlier wins, so fixed ones come first. */
bool select_boards(core *tested, GArray *candidates, GError **error);

guint count_candidates(const GArray *candidates, candidate_state wanted);

#endif
