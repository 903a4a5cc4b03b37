/* A file that a target and its campaign both map. From it the campaign learns what really ran,
 * with no engine's log or exit status to trust. */
#ifndef SHARK_TALLY_H
#define SHARK_TALLY_H

#include "game/records.h"

#define TALLY_VARIABLE "SHARKFUZZ_TALLY"

typedef struct {
    volatile uint64_t executions;
    volatile bool unfinished; /* still set if the target died on `current` */
    shark_board current;
    records best;
} tally;

/* Maps a file of sizeof(tally) bytes. Returns NULL, with errno set, if it cannot. */
tally *tally_map(const char *path);

/* The tally that TALLY_VARIABLE names, or a private one outside a campaign. */
tally *tally_of_campaign(void);

void tally_begin(tally *shared, const shark_board *board);
void tally_end(tally *shared);

#endif
