/* Chooses few boards that between them show all that many boards show: every feature, every
 * record and every edge of the core. */
#ifndef SHARK_COVER_H
#define SHARK_COVER_H

#include "game/features.h"
#include "probe/protocol.h"
#include "search/records.h"

#include <stddef.h>

enum { COVER_WORDS = (FEATURE_COUNT + FIRST_NUMBER + PROBE_EDGES + 63) / 64 };

typedef struct {
    uint64_t bits[COVER_WORDS];
} coverage;

typedef struct {
    const shark_board *board;
    coverage shows;
    int measures[MEASURE_COUNT];
    bool fixed;  /* the caller keeps it anyway */
    bool barred; /* it may not be chosen, and stands in for no other board */
    double gain; /* cover_choose's own */
} cover_entry;

/* Starts an entry with the board's features. The board must outlive it. */
void cover_measure(cover_entry *entry, const shark_board *board);

void cover_add_edges(cover_entry *entry, const uint8_t edges[PROBE_EDGES]);

/* Writes to `chosen` the indexes of entries that add to the fixed ones, those that add the most
 * for their size first, and none that the others make needless. Returns how many. `best` has been
 * offered every entry that is not barred. Of two equal
 * entries the earlier wins, so sorted boards give a result that depends on the boards alone. */
size_t cover_choose(cover_entry entries[], size_t count, const records *best, size_t chosen[]);

#endif
