/* How this folder asks a subject about a board, and boards that naming a mistake and finding a rule
 * both need. */
#ifndef SHARK_QUESTIONS_H
#define SHARK_QUESTIONS_H

#include "mistakes/wrong_solver.h"
#include "random.h"

enum {
    NO_TOTAL = -2, /* it crashed or printed no number, as no variant does */
    NO_REPLY = -3  /* there is no time left to ask */
};

typedef struct {
    int total;      /* NEVER_ENDS if it ran out of time or memory, or one of the above */
    bool has_trace; /* as a core has, where it is wrong */
    shark_trace trace;
} reply;

typedef struct {
    /* `may_hang` says that a short wait will do. */
    void (*ask)(const shark_board *board, bool may_hang, reply *out, void *context);
    void *context;
} respondent;

/* One corridor with one fish, at least LARGEST_INFINITY steps from the shark. */
shark_board long_corridor(rng *random);

/* The same with its fish that many steps away, if that is nearer. */
shark_board corridor_with_leg(const shark_board *corridor, int steps);

#endif
