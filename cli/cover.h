/* Chooses few boards that between them show all that many boards show: every feature, every
 * record and every edge of the core. */
#ifndef SHARK_COVER_H
#define SHARK_COVER_H

#include "boards.h"
#include "game/features.h"
#include "game/records.h"
#include "target/probe.h"

enum { COVER_WORDS = (FEATURE_COUNT + RECORD_COUNT + PROBE_EDGES + 63) / 64 };

typedef struct {
    uint64_t bits[COVER_WORDS];
} coverage;

typedef struct {
    const board_file *file;
    coverage shows;
    int measures[MEASURE_COUNT];
    bool fixed;  /* the caller keeps it anyway */
    bool barred; /* it may not be chosen, and holds no record */
} cover_entry;

/* One entry for each board, with its features. The caller frees the result. */
cover_entry *cover_measure(const board_list *boards);

void cover_add_edges(cover_entry *entry, const uint8_t edges[PROBE_EDGES]);

/* Writes to `chosen` the indexes of entries that add to the fixed ones, those that add the most
 * for their size first, and none that the others make needless. Returns how many. Of two equal
 * entries the earlier wins, so sorted boards give a result that depends on the boards alone. */
size_t cover_choose(cover_entry entries[], size_t count, size_t chosen[]);

#endif
