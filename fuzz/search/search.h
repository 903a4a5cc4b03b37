/* The one source of new boards, for campaigns and hunts. It works in bursts, and shows the boards
 * that it makes to whatever is under test. */
#ifndef SHARK_SEARCH_H
#define SHARK_SEARCH_H

#include "search/news.h"
#include "search/peaks.h"

typedef enum { VARY_SMALL, VARY, BUILD, CLIMB_MEASURE, CLIMB_NUMBER, STRATEGIES } strategy;

enum { POOL_BOARDS = 512 };

typedef struct {
    /* Runs the subject with at least the sites in `focus` awake, and returns the game's number of
     * meals. NULL if there is no subject. */
    int (*show)(const shark_board *board, int focus, void *context);
    void *context;
    const site *sites; /* as the last `show` left them */
    size_t site_count;
    bool quick;            /* showing costs little more than playing, so climbs show their way */
    news *finds;           /* gets the boards that set records; or NULL */
    double (*clock)(void); /* NULL counts boards instead, which makes the search repeatable */
} audience;

/* Large: allocate it zeroed. */
typedef struct {
    audience watching;
    bool stop; /* set by `show` to end the burst */
    rng random;
    peaks best;
    uint64_t boards;
    double seconds[STRATEGIES];
    uint64_t pooled;
    shark_board pool[POOL_BOARDS]; /* parents for small edits */
} search;

void search_start(search *self, audience watching, uint64_t seed);

/* Takes in a board from elsewhere, as a parent and for its measures. */
void search_adopt(search *self, const shark_board *board, const game_facts *game, origin from);

/* Searches for some hundredths of a second, now and then for longer. */
void search_burst(search *self);

/* climb.c: anneals `board` on one goal, and leaves it at the best that it met. */
void search_climb(search *self, int goal, shark_board *board, double seconds);

/* Shows a board, and takes in its numbers if every site was awake. Returns the number of meals. */
int search_show(search *self, const shark_board *board, int focus, origin from);

double search_time(const search *self);

#endif
