#include "search/knobs.h"

#include "game/flood.h"

#include <stdlib.h>
#include <string.h>

static const char *const names[HEURISTICS] = {[USE_SNAPSHOTS] = "snapshots",
                                              [USE_POPCOUNT] = "popcount",
                                              [USE_FANS] = "fans",
                                              [USE_WEIGHTS] = "weights",
                                              [USE_TABLES] = "tables"};

static bool switched_off[HEURISTICS];

__attribute__((constructor)) static void read_switches(void) {
    const char *given = getenv("SHARKFUZZ_WITHOUT");
    for (heuristic which = 0; given && which < HEURISTICS; which++)
        switched_off[which] = strstr(given, names[which]) != NULL;
    flood_may_use_popcount = is_on(USE_POPCOUNT);
}

bool is_on(heuristic which) {
    return !switched_off[which];
}
