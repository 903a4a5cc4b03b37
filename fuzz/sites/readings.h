/* What a site's numbers mean to the search. */
#ifndef SHARK_READINGS_H
#define SHARK_READINGS_H

#include "sites/site.h"

/* A count is read twice: for the whole game, and for each of its searches. */
void read_site(const site *at, int meals, double out[SITE_NUMBERS]);

/* Whether the code shows a limit that number `which` of this reading is heading for. */
typedef struct {
    enum {
        NO_LIMIT,     /* or one that is well behind */
        UNKNOWN_WAY,  /* the code shows nothing to measure the way by */
        APPROACHING,  /* `share` of the way is done */
        ONE_SHORT,    /* as the last index of a full array is */
        JUST_REACHED, /* or only just passed, which may have spoiled nothing yet */
    } stage;
    double share;
    double left;    /* of the way, in the number's own units; or 0 if that is not known */
    bool of_rounds; /* the limit is a loop's rounds in that run, which may not be a fixed number */
} nearness;

nearness nearness_to_limit(const site *at, int which, double value);

#endif
