#include "search/knobs.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static const char *const names[HEURISTICS] = {
    [USE_FORECAST] = "forecast", [USE_SNAPSHOTS] = "snapshots",
    [USE_AVX2] = "avx2",         [USE_SHORT_GAMES] = "short-games",
    [USE_FANS] = "fans",         [USE_WEIGHTS] = "weights",
    [USE_TABLES] = "tables"};

bool is_on(heuristic which) {
    static _Atomic(const char *) switched_off;
    if (!switched_off) {
        const char *given = getenv("SHARKFUZZ_WITHOUT");
        switched_off = given ? given : "";
    }
    return !strstr(switched_off, names[which]);
}
