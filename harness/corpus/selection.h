/* Chooses the boards that add an edge, a feature, a record or a peak of the core's numbers. */
#ifndef SHARK_SELECTION_H
#define SHARK_SELECTION_H

#include "store/boards.h"
#include "subject/core.h"

typedef enum {
    FIXED,  /* kept anyway */
    LOOSE,  /* kept if it adds something */
    ASIDE,  /* kept anyway, and stands in for no other board */
    CHOSEN, /* what a loose one becomes */
    FAILING /* what any becomes, which is then reported */
} standing;

typedef struct {
    const board_file *file;
    standing standing;
} candidate;

/* Every board is run, because the engines' own merges drop a crashing file without a word. Of two
 * that are equal the earlier wins, so fixed ones come first. */
bool select_boards(core *tested, GArray *candidates, GError **error);

guint count_standing(const GArray *candidates, standing wanted);

#endif
